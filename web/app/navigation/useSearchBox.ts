import { useEffect, useEffectEvent, useState } from 'react';
import { useLocation, useNavigate, type Location } from 'react-router-dom';
import { BROWSE_PATH, browsePath } from '../../ui/paths.ts';

const TYPING_PAUSE_MS = 200;
/** The state of a history entry that a search added on top of the page where it began. */
const ON_TOP = 'search';

export interface SearchBox {
  text: string;
  /** Searches when the typing pauses. */
  type: (text: string) => void;
  searchNow: (text: string) => void;
}

function queryOf({ pathname, search }: Location): string {
  return pathname === BROWSE_PATH ? (new URLSearchParams(search).get('q') ?? '') : '';
}

/**
 * Keeps the box and the address in step. A whole search is one history entry, however many letters
 * it took, so Back leaves it; and emptying the box goes back to where the search began.
 */
export function useSearchBox(): SearchBox {
  const location = useLocation();
  const navigate = useNavigate();
  const query = queryOf(location);
  const [text, setText] = useState(query);
  /** The search that is on its way to the screen. The next waits for it, and typing goes on. */
  const [pending, setPending] = useState<string>();
  const [delayMs, setDelayMs] = useState(0);

  const [seen, setSeen] = useState(location);
  if (seen !== location) {
    setSeen(location);
    setPending(undefined);
    // Any other arrival, such as at a market that was tapped meanwhile, ends the search.
    if (query !== pending) setText(query);
  }

  const wanted = text.trim();
  const showResults = useEffectEvent(() => {
    // The address changes at the tap, and `location` only once the new screen has loaded.
    const { pathname, search } = window.location;
    if (pathname !== location.pathname || search !== location.search) return;
    setPending(wanted);
    if (wanted === '' && location.state === ON_TOP) return navigate(-1);
    if (query === '') return navigate(browsePath({ q: wanted }), { state: ON_TOP });
    const params = new URLSearchParams(location.search);
    if (wanted === '') params.delete('q');
    else params.set('q', wanted);
    window.scrollTo(0, 0);
    const state: unknown = location.state;
    return navigate({ search: params.toString() }, { replace: true, state });
  });

  const isBehind = wanted !== query.trim() && pending === undefined;
  useEffect(() => {
    if (!isBehind) return;
    const timer = setTimeout(() => void showResults(), delayMs);
    return () => clearTimeout(timer);
  }, [isBehind, wanted, delayMs]);

  const searchAfter = (delay: number) => (typed: string) => {
    setText(typed);
    setDelayMs(delay);
  };
  return { text, type: searchAfter(TYPING_PAUSE_MS), searchNow: searchAfter(0) };
}
