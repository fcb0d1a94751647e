// Plugins that the packages' builds share.
import { globSync, readFileSync } from 'node:fs';
import type { Rolldown } from 'tsdown';

/** Bundled libraries keep their licences. */
export const licences: Rolldown.Plugin = {
  name: 'licences',
  generateBundle() {
    const folders = [...this.getModuleIds()].flatMap((id) => /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id)?.[0] ?? []);
    const notices = [...new Set(folders)].sort().map((folder) => {
      const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
      const texts = globSync('LICENSE*', { cwd: folder }).map((file) => readFileSync(`${folder}/${file}`, 'utf8'));
      return [`${name} ${version} (${license})`, ...texts].join('\n\n');
    });
    this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-LICENSES.txt', source: notices.join('\n\n') });
  },
};

/** Node's build of Smithy is CommonJS, which would be bundled whole. Its ES modules shake down to the one codec that we use. */
export const smithyModules: Rolldown.Plugin = {
  name: 'smithy-modules',
  async resolveId(name, importer) {
    if (!name.startsWith('@smithy/core/')) return null;
    const found = await this.resolve(name, importer);
    return found && { id: found.id.replace('/dist-cjs/', '/dist-es/'), moduleSideEffects: false };
  },
};

const SLOW_TO_IMPORT = /^node:(crypto|fs|stream\/consumers|util|zlib)$/;

/**
 * Importing one of Node's modules loads it and reads every export, which loads all that those would on first use, such
 * as Web Crypto. With this a function loads its module when it is first called, and only the exports in use are read.
 * A Node too old for it must still get as far as our warning.
 */
export const leanBuiltins: Rolldown.Plugin = {
  name: 'lean-builtins',
  resolveId: { order: 'pre', handler: (name) => (SLOW_TO_IMPORT.test(name) ? `\0${name}` : null) },
  load(id) {
    const name = id.slice(1);
    if (!SLOW_TO_IMPORT.test(name)) return null;
    const exported = Object.entries(process.getBuiltinModule(name) ?? {}).map(([key, value]) =>
      typeof value === 'function' && /^[a-z]/.test(key)
        ? `export const ${key} = (...args) => $read('${key}')(...args);`
        : `export const ${key} = /* @__PURE__ */ $read('${key}');`,
    );
    const read = `let $module; const $read = (key) => ($module ??= process.getBuiltinModule?.('${name}'))?.[key];`;
    return [read, ...exported].join('\n');
  },
};
