import { normalizePath, type Rolldown } from 'vite';

/** What must arrive before the entry and the given modules can run: their chunks and imports. */
export function chunksFor(
  bundle: Rolldown.OutputBundle,
  modules: string[],
): Rolldown.OutputChunk[] {
  const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
  const ids = modules.map(normalizePath);
  const needed = new Set(
    chunks.filter(({ isEntry, moduleIds }) => isEntry || ids.some((id) => moduleIds.includes(id))),
  );
  for (const { imports } of needed) {
    for (const chunk of chunks) if (imports.includes(chunk.fileName)) needed.add(chunk);
  }
  return [...needed];
}
