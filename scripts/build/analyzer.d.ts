// The analyzer's own types leave out what it exports for use from code.
declare module '@custom-elements-manifest/analyzer/src/create.js' {
  import type { Plugin } from '@custom-elements-manifest/analyzer';
  import type { Package } from 'custom-elements-manifest/schema.js';
  export function create(options: { modules: unknown[]; plugins: Plugin[] }): Package;
}

declare module '@custom-elements-manifest/analyzer/src/features/framework-plugins/lit/lit.js' {
  import type { Plugin } from '@custom-elements-manifest/analyzer';
  export function litPlugin(): Plugin[];
}
