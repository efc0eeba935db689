// The tabs, and the settings that each one shows.

import { jobs } from '../jobs';
import type { JobName } from '../state/sheet';
import type { Store } from '../state/store';
import { find, whenChanged } from './dom';

const NAMES = Object.keys(jobs) as JobName[];
const STEPS: Partial<Record<string, number>> = { ArrowRight: 1, ArrowLeft: NAMES.length - 1 };

export function attachTabs(store: Store): void {
  const tabOf = (name: JobName): HTMLButtonElement => find('button', `tab-${name}`);
  const tabs = NAMES.map((name, index) => {
    const tab = tabOf(name);
    tab.addEventListener('click', () => {
      store.show(name);
    });
    tab.addEventListener('keydown', ({ key }) => {
      const step = STEPS[key];
      if (step === undefined) return;
      const next = NAMES[(index + step) % NAMES.length];
      store.show(next);
      tabOf(next).focus();
    });
    const panel = jobs[name].panel((settings) => {
      store.edit({ settings });
    });
    find('div', 'settings').append(panel.element);
    return { name, tab, panel };
  });

  const showSettings = whenChanged(
    () => store.sheet.task.settings,
    (settings) => {
      for (const { name, tab, panel } of tabs) {
        const isShown = name === settings.job;
        tab.ariaSelected = String(isShown);
        tab.tabIndex = isShown ? 0 : -1;
        panel.element.hidden = !isShown;
        if (isShown) panel.show(settings);
      }
      find('div', 'sheet').setAttribute('aria-labelledby', `tab-${settings.job}`);
      find('p', 'question').textContent = jobs[settings.job].question;
    },
  );
  store.subscribe(showSettings);
}
