// The preload: node --import @faultscope/agent/register app.js
import { register } from './index.ts';

register();
