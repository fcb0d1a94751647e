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
