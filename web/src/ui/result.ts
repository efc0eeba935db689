// The result in plain words, and the controls of the search.

import type { Verdict } from '#wasm';
import { jobs, schemeOf } from '../jobs';
import type { Words } from '../jobs/job';
import { figure } from '../jobs/words';
import { currentResult, type Result } from '../state/sheet';
import type { Solving } from '../state/solving';
import type { Store } from '../state/store';
import { el, find, onPress, swatch } from './dom';
import { sentence, showMessage } from './messages';

const ENDINGS: Record<Verdict['stop'], string> = {
  proved: 'Proved',
  'time-limit': 'Time is up',
  'memory-limit': 'Out of memory',
  interrupted: 'Stopped',
};

function wordsOf(result: Result | undefined): Words {
  if (result?.fault !== undefined) {
    return { finding: 'This cannot be solved yet.', claim: sentence(result.fault), list: [] };
  }
  if (!result?.outcome || result.outcome.verdict.status === 'unknown') {
    const claim = result?.final ? 'The search ended before it found one.' : '';
    return { finding: result?.final ? 'No answer.' : 'Looking for an answer…', claim, list: [] };
  }
  const { task, outcome } = result;
  return jobs[task.settings.job].words(outcome, schemeOf(task), task);
}

/** The style of the card, and the words of its badge. */
function standing(result: Result | undefined): [string, string] {
  if (!result?.final) return ['running', 'Searching'];
  if (result.fault !== undefined) return ['fault', 'Needs a change'];
  const { stop = 'interrupted', status, seconds = 0 } = result.outcome?.verdict ?? {};
  if (stop !== 'proved') return ['open', ENDINGS[stop]];
  const time = seconds < 0.01 ? 'under 0.01' : seconds.toFixed(2);
  return [status === 'infeasible' ? 'fault' : 'proved', `${ENDINGS[stop]} in ${time} s`];
}

function showResult(shown: Result | undefined, current: Result | undefined): void {
  const { finding, claim, list } = wordsOf(shown?.outcome ? shown : current);
  const [state, badge] = standing(current);
  const card = find('section', 'result');
  card.dataset.state = state;
  card.classList.toggle('stale', shown !== current);
  find('span', 'badge').textContent = badge;
  find('strong', 'finding').textContent = finding;
  showMessage(find('span', 'claim'), claim);
  find('ul', 'list').replaceChildren(
    ...list.map(({ look, text }) => el('li', {}, swatch(look), text)),
  );
  // A screen reader hears the end of a search, and not each step of it.
  showMessage(find('p', 'announcement'), current?.final ? `${finding} ${claim}` : '');

  const { status, objective, bound } = shown?.outcome?.verdict ?? {};
  find('dl', 'figures').hidden = bound === undefined || status === 'optimal';
  find('dd', 'best').textContent = objective === undefined ? '–' : figure(objective);
  find('dd', 'bound').textContent = figure(bound ?? 0);
  const action = find('button', 'search');
  action.hidden = state !== 'running' && state !== 'open';
  action.textContent = state === 'running' ? 'Stop' : 'Search longer';
}

export function attachResult(store: Store, solving: Solving): void {
  const limit = find('select', 'time-limit');
  limit.addEventListener('change', () => {
    store.setTimeLimit(Number(limit.value));
  });
  onPress('search', () => {
    const result = currentResult(store.sheet);
    if (!result?.final) {
      solving.stop();
      return;
    }
    // The same time again would find the same layout.
    const longer = limit.options.item(limit.selectedIndex + 1);
    if (longer && result.outcome?.verdict.stop === 'time-limit')
      store.setTimeLimit(Number(longer.value));
    solving.resume();
  });

  let last: unknown[] = [];
  store.subscribe(() => {
    limit.value = String(store.state.timeLimit);
    const now = [store.sheet.result, currentResult(store.sheet)] as const;
    if (last.length === 0 || now.some((each, index) => each !== last[index])) showResult(...now);
    last = [...now];
  });
}
