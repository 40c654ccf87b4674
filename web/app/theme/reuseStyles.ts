import type { RecipeDefinition, SystemContext, SystemStyleObject } from '@chakra-ui/react';
import { css as serialize, type EmotionCache, type SerializedStyles } from '@emotion/react';

/** Styles that follow a price, such as a bar's width, would otherwise pile up. */
const MAX_STYLES = 10_000;
/** The browser indexes a whole sheet again when it gains a rule. At zero, Emotion starts another. */
const MAX_RULES_PER_SHEET = 40;
const RECIPES = '@layer recipes';
/**
 * Chakra keeps recipes in a cascade layer, so that style props win over them. But each rule added
 * to a sheet with layers makes Chromium style and lay out the whole page again. This selector
 * matches what `&` does with the weight of an id, which gives the same order.
 */
const ABOVE_RECIPES = '&:not(#_)';

type Style = SystemStyleObject | undefined;
type Declarations = Record<string, string>;

const recipeIn = (style: Style): Declarations | undefined =>
  (style as Record<string, Declarations> | undefined)?.[RECIPES];

const withoutRecipe = (style: Style): Style =>
  recipeIn(style) ? { ...style, [RECIPES]: undefined } : style;

function remember<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  const found = known.get(key);
  if (found !== undefined) return found;
  if (known.size >= MAX_STYLES) known.clear();
  const made = make();
  known.set(key, made);
  return made;
}

/**
 * On every render of every element, Chakra compiles its recipe again, merges it with the style
 * props and walks the result to make a cache key, and Emotion writes that out and hashes it. Here a
 * recipe and a set of props each become a class once, and an element wears both.
 */
export function reuseStyles(system: SystemContext, emotion: EmotionCache): SystemContext {
  const compiled = new Map<RecipeDefinition, unknown>();
  const ofRecipes = new Map<Declarations, SerializedStyles>();
  const ofProps = new Map<string, SerializedStyles>();
  const isStyleProp = new Map<string, boolean>();

  // Asked several times for each prop of each element, where Chakra's own cache is slow.
  const isValidProperty = (prop: string): boolean =>
    remember(isStyleProp, prop, () => system.isValidProperty(prop));

  const cva = ((config: RecipeDefinition) =>
    remember(compiled, config, () => system.cva(config))) as SystemContext['cva'];

  /** Now, in a render that yields: Emotion would add all of a screen's rules in its one commit. */
  function insert(style: SerializedStyles): SerializedStyles {
    const className = `${emotion.key}-${style.name}`;
    // So that a child which is handed this class, through `asChild`, merges it with its own.
    emotion.registered[className] = style.styles;
    if (emotion.inserted[style.name] === undefined) {
      if (emotion.sheet.ctr > MAX_RULES_PER_SHEET) emotion.sheet.ctr = 0;
      emotion.insert(`.${className}`, style, emotion.sheet, true);
    }
    return style;
  }

  function classOfProps(props: Style[]): SerializedStyles {
    return remember(ofProps, JSON.stringify(props), () => {
      const own = system.css(...props);
      return insert(serialize(Object.keys(own).length > 0 && { [ABOVE_RECIPES]: own }));
    });
  }

  /** Of two recipes on one element, the later must win. Only in one class is their order certain. */
  function classOfRecipes(recipes: Declarations[]): SerializedStyles | undefined {
    const [first, ...more] = recipes
      .map((recipe) => remember(ofRecipes, recipe, () => insert(serialize(recipe))))
      .filter(({ styles }) => styles !== '');
    return more.length > 0 ? insert(serialize(first, ...more)) : first;
  }

  const css: SystemContext['css'] = (...styles) => {
    const own = classOfProps(styles.map(withoutRecipe));
    const recipe = classOfRecipes(styles.map(recipeIn).filter((found) => found !== undefined));
    // Chakra only hands it on to Emotion, which takes either form.
    if (!recipe || own.styles === '') return recipe ?? own;
    // Emotion puts its key before the name, and that is the element's `class`.
    const name = `${recipe.name} ${emotion.key}-${own.name}`;
    emotion.inserted[name] = true;
    return { name, styles: recipe.styles + own.styles };
  };

  return { ...system, cva, css, isValidProperty };
}
