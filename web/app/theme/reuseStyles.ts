import type { RecipeDefinition, SystemContext } from '@chakra-ui/react';
import { css as serialize, type EmotionCache, type SerializedStyles } from '@emotion/react';

/** Styles that follow a price, such as a bar's width, would otherwise pile up. */
const MAX_STYLES_PER_RECIPE = 2_000;
/** The browser indexes a whole sheet again when it gains a rule. At zero, Emotion starts another. */
const MAX_RULES_PER_SHEET = 40;
const RECIPES = '@layer recipes';
/** Matches what `&` does, with the weight of an id. */
const ABOVE_RECIPES = '&:not(#_)';

/**
 * Chakra keeps recipes in a cascade layer, so that style props win over them. But each rule added
 * to a sheet with layers makes Chromium style and lay out the whole page again. Specificity gives
 * the same order.
 */
function withoutLayer(style: object): SerializedStyles {
  const { [RECIPES]: recipe, ...own } = style as Record<string, Record<string, string>>;
  return serialize(recipe, { [ABOVE_RECIPES]: own });
}

/**
 * On every render of every element, Chakra compiles its recipe again and walks the whole result to
 * make a cache key, and Emotion writes that out and hashes it. Here each is done once for a style.
 */
export function reuseStyles(system: SystemContext, emotion: EmotionCache): SystemContext {
  const recipes = new WeakMap<object, unknown>();
  const styles = new WeakMap<object, Map<string, SerializedStyles>>();

  const cva = ((config: RecipeDefinition) => {
    if (!recipes.has(config)) recipes.set(config, system.cva(config));
    return recipes.get(config);
  }) as SystemContext['cva'];

  /** Now, in a render that yields: Emotion would add all of a screen's rules in its one commit. */
  function insert(style: SerializedStyles): SerializedStyles {
    if (emotion.inserted[style.name] === undefined) {
      if (emotion.sheet.ctr > MAX_RULES_PER_SHEET) emotion.sheet.ctr = 0;
      emotion.insert(`.${emotion.key}-${style.name}`, style, emotion.sheet, true);
    }
    return style;
  }

  const css: SystemContext['css'] = (base, ...own) => {
    if (!base) return system.css(base, ...own);
    const known = styles.get(base) ?? new Map<string, SerializedStyles>();
    if (known.size >= MAX_STYLES_PER_RECIPE) known.clear();
    const key = JSON.stringify(own);
    const style = known.get(key) ?? insert(withoutLayer(system.css(base, ...own)));
    styles.set(base, known.set(key, style));
    // Chakra only hands it on to Emotion, which takes either form.
    return style;
  };

  return { ...system, cva, css };
}
