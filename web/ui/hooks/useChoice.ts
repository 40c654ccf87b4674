import { useSearchParams } from 'react-router-dom';

/** One of some words, kept in the address so that it can be shared. Anything else reads as none. */
export function useChoice<Word extends string>(
  name: string,
  words: readonly Word[],
): [Word | undefined, (word: Word | undefined) => void] {
  const [params, setParams] = useSearchParams();

  function choose(word: Word | undefined): void {
    // From the address itself, which a choice made a moment ago has already changed.
    const next = new URLSearchParams(location.search);
    if (word === undefined) next.delete(name);
    else next.set(name, word);
    setParams(next, { replace: true });
  }
  return [words.find((word) => word === params.get(name)), choose];
}
