import type { RecipeDefinition, SystemContext, SystemStyleObject } from '@chakra-ui/react';

/** Styles that follow a price, such as a bar's width, would otherwise pile up. */
const MAX_STYLES_PER_RECIPE = 2_000;

/**
 * On every render of every element, Chakra compiles its recipe again and walks the whole result to
 * make a cache key. Recipes and their results never change, so their identity is key enough.
 */
export function reuseStyles(system: SystemContext): SystemContext {
  const recipes = new WeakMap<object, unknown>();
  const styles = new WeakMap<object, Map<string, SystemStyleObject>>();

  const cva = ((config: RecipeDefinition) => {
    if (!recipes.has(config)) recipes.set(config, system.cva(config));
    return recipes.get(config);
  }) as SystemContext['cva'];

  const css: SystemContext['css'] = (base, ...own) => {
    if (!base) return system.css(base, ...own);
    const known = styles.get(base) ?? new Map<string, SystemStyleObject>();
    if (known.size >= MAX_STYLES_PER_RECIPE) known.clear();
    const key = JSON.stringify(own);
    const style = known.get(key) ?? system.css(base, ...own);
    styles.set(base, known.set(key, style));
    return style;
  };

  return { ...system, cva, css };
}
