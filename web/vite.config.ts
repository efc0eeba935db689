import { defineConfig } from 'vite';

export default defineConfig({
  // Relative addresses let any host serve the page from any path.
  base: './',
  worker: { format: 'es' },
  // The examples lie beside this folder.
  server: { fs: { allow: ['.', '../examples'] } },
});
