// Keeps the Portkey gateway on loopback, which it has no flag for, and reports the CPU that it uses.
import { Server } from 'node:net';
import { cpuMicros } from './measure.js';

const { listen } = Server.prototype;
Server.prototype.listen = function () {
  return listen.call(this, 0, '127.0.0.1', () => process.send({ url: `http://127.0.0.1:${this.address().port}` }));
};
process.on('message', () => process.send(cpuMicros())).on('disconnect', () => process.exit());
