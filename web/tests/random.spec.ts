// Seeded sessions of random steps, in two windows. After each step the page's problem is the
// command's for the same inputs, byte for byte, and at the end no drawing or better answer is lost.
//
// `SEED=7 STEPS=300 npx playwright test random` takes another and longer walk.

import { readFileSync } from 'node:fs';
import { solved } from './support/command';
import { gridOf, rockyPlot } from './support/grids';
import { expect, test } from './support/test';
import type { User } from './support/user';

const [SEED, STEPS] = [Number(process.env.SEED ?? 1), Number(process.env.STEPS ?? 28)];

/** All that the user has put into one drawing. */
interface Model {
  name: string;
  tab: keyof typeof JOBS;
  /** With the rows that a smaller size hides. */
  paper: string[];
  rows: number;
  values: Partial<Record<string, string>>;
}

interface Job {
  /** Each tool and its symbol. The first is that of a new cell. */
  tools: Record<string, string>;
  symbols: string;
  /** Each control and its values. */
  controls: Record<string, string[]>;
  flags: (values: Model['values']) => string[];
}

const flag = (name: string, value?: string): string[] => (value ? [`--${name}=${value}`] : []);

const JOBS = {
  Farm: {
    tools: { Soil: '.', Blocked: '#', Pond: '~', 'Item only': '_' },
    symbols: '......#~_',
    controls: { 'Water stock': ['', '1', '3'], Seeds: ['', '4', '9'] },
    flags: (values): string[] => [
      `--item=water${values['Water stock'] ? `:${values['Water stock']}` : ''}`,
      ...flag('crops', values.Seeds),
    ],
  },
  Arrange: {
    tools: { Floor: '.', Blocked: '#' },
    symbols: '.....#',
    controls: { Preset: ['kings', 'cactus', 'rooks', 'machines'] },
    flags: (values): string[] => flag('preset', values.Preset ?? 'machines'),
  },
  Unmatch: {
    tools: { 'To fill': '?', Blocker: '#', Hole: '.' },
    symbols: 'ABC',
    controls: { 'Length of a match': ['2', '3', '4'], 'Kinds of token': ['ABC', 'ABCD'] },
    flags: (values): string[] => [
      ...flag('run', values['Length of a match']),
      ...flag('tokens', values['Kinds of token']),
    ],
  },
  Paint: {
    tools: { Blank: '.', Ink: '*', Either: '?' },
    symbols: '***?.',
    controls: { 'Square width': ['1', '2'] },
    flags: ({ 'Square width': width }): string[] =>
      ['plus', 'cross', ...(width ? [`square:${width}`] : [])].flatMap((brush) =>
        flag('brush', brush),
      ),
  },
} satisfies Record<string, Job>;

const COLS = 4;

function textOf({ paper, rows }: Model): string {
  return `${paper.slice(0, rows).join('\n')}\n`;
}

class Session {
  readonly models: Model[] = [];
  user: User;
  other: User;
  model!: Model;
  #state = SEED;

  constructor(user: User, other: User) {
    [this.user, this.other] = [user, other];
  }

  pick<Value>(values: ArrayLike<Value>): Value {
    this.#state = (this.#state * 48271) % 2147483647;
    return values[(this.#state >> 8) % values.length];
  }

  /** Names the drawing that has just come on show. */
  async #adopt(model: Omit<Model, 'name'>): Promise<void> {
    this.model = { ...structuredClone(model), name: `Drawing ${this.models.length + 1}` };
    this.models.push(this.model);
    await this.user.field('Name of the drawing').fill(this.model.name);
  }

  async open(): Promise<void> {
    const tab = this.pick(Object.keys(JOBS) as Model['tab'][]);
    // The first row has every symbol, so that no file is open to doubt.
    const first = [...new Set(JOBS[tab].symbols)].join('').padEnd(COLS, JOBS[tab].symbols[0]);
    const text = `${first}\n${gridOf(3, COLS, () => this.pick(JOBS[tab].symbols))}`;
    await this.user.tab(tab);
    await this.user.give(text);
    await this.#adopt({ tab, paper: text.trim().split('\n'), rows: 4, values: {} });
  }

  async draw(): Promise<void> {
    const { user, model } = this;
    const [tool, symbol] = this.pick(Object.entries(JOBS[model.tab].tools));
    const [row, col] = [this.pick([1, 2]), this.pick([0, 1, 2, 3])];
    await user.pick(tool);
    const moves = [
      ...Array<string>(row).fill('ArrowDown'),
      ...Array<string>(col).fill('ArrowRight'),
    ];
    await user.grid.focus();
    for (const key of ['Control+ArrowUp', 'Control+ArrowLeft', ...moves, 'Space'])
      await user.page.keyboard.press(key);
    model.paper[row] = model.paper[row].slice(0, col) + symbol + model.paper[row].slice(col + 1);
  }

  async resize(): Promise<void> {
    const { user, model } = this;
    model.rows = this.pick([3, 4, 5]);
    const [blank] = Object.values(JOBS[model.tab].tools);
    while (model.paper.length < model.rows) model.paper.push(blank.repeat(COLS));
    await user.field('Rows').fill(String(model.rows));
  }

  async set(): Promise<void> {
    const { user, model } = this;
    const [label, values] = this.pick(Object.entries<string[]>(JOBS[model.tab].controls));
    const value = (model.values[label] = this.pick(values));
    if (label === 'Seeds') await user.unfold('Seeds and goals');
    if (label === 'Preset') await user.page.getByLabel(label).selectOption(value);
    else await user.field(label).fill(value);
  }

  async clearAndUndo(): Promise<void> {
    for (const name of ['Clear', 'Undo']) await this.user.press(name);
  }

  /** The link is opened after the drawing has gone, so that it cannot lean on that. */
  async share(): Promise<void> {
    const { user, model } = this;
    const shared = await (this.pick([true, false])
      ? user.link()
      : user.saveDrawing('With its rules'));
    await user.press('Drawings');
    await user.press(`Delete ${model.name}`);
    await user.press('Close');
    await user.page.evaluate((link) => (location.hash = link.replace(/.*#/, '')), shared);
    await expect(user.field('Name of the drawing')).toHaveValue(model.name);
    await this.#adopt(model);
    await user.press('Drawings');
    await user.press(`Restore ${model.name}`);
    await user.press('Close');
  }

  async reload(): Promise<void> {
    await this.user.page.reload();
  }

  async changeWindow(): Promise<void> {
    [this.user, this.other, this.model] = [this.other, this.user, this.pick(this.models)];
    await this.user.show(this.model.name);
  }

  async expectTheCommands(path: string): Promise<void> {
    const { user, model } = this;
    const flags = [...JOBS[model.tab].flags(model.values), '--output', path];
    const { objective } = solved(model.tab.toLowerCase(), textOf(model), ...flags);
    await user.proved();
    await expect(user.verdict).toHaveText(
      objective === null ? /^(Impossible|It cannot)/ : new RegExp(`^${objective} `),
    );
    expect(readFileSync(await user.save('opb'), 'utf8')).toBe(readFileSync(path, 'utf8'));
  }
}

const MOVES = [
  'open',
  'draw',
  'resize',
  'set',
  'clearAndUndo',
  'share',
  'reload',
  'changeWindow',
] as const;

test(`a random session with seed ${SEED}`, async ({ user }, info) => {
  test.setTimeout(info.timeout + 10_000 * STEPS);
  await user.give(rockyPlot(60, 60, 0.05));
  await user.field('Name of the drawing').fill('Hard');
  await user.press('Stop');
  await expect(user.badge).toHaveText('Stopped');
  let best = await user.figure('best');
  const session = new Session(user, await user.window());
  /** No search of this plot ends, so each one that is stopped has an answer of its own. */
  const searchHard = async (): Promise<void> => {
    const { user } = session;
    await user.show('Hard');
    expect(await user.figure('best')).toBeGreaterThanOrEqual(best);
    await user.press('Search longer');
    await user.page.waitForTimeout(session.pick([300, 700]));
    await user.press('Stop');
    best = await user.figure('best');
    await user.show(session.model.name);
  };

  const made = new Set<string>();
  for (let step = 0; step < STEPS; step++) {
    const move = step === 0 ? 'open' : session.pick([...MOVES, 'set', 'draw', 'open'] as const);
    made.add(move);
    await test.step(`${step}: ${move}`, async () => {
      await session[move]();
      if (move === 'changeWindow') await searchHard();
      await session.expectTheCommands(info.outputPath(`${step}.opb`));
    });
  }

  expect([...made].sort(), 'the kinds of step that were taken').toEqual(MOVES.toSorted());
  const last = await user.window();
  for (const model of session.models) {
    await last.show(model.name);
    expect(await last.saveDrawing(), model.name).toBe(textOf(model));
  }
  await last.show('Hard');
  expect(await last.figure('best')).toBe(best);
});
