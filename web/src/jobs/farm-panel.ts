// The farm's settings: a game with its items and their stock, or rules of the user's own.

import type { Kind, Offer } from '#wasm';
import ownRules from '../../../examples/mushrooms.toml?raw';
import { catalog } from '../library/module';
import { el } from '../ui/dom';
import { field, numberIn, numberInput, offerRow } from '../ui/fields';
import type { Panel, SettingsOf } from './job';
import { capitalized, counted, spoken } from './words';

type Settings = SettingsOf<'farm'>;
/** None stands for the user's own rules. */
type Game = string | undefined;

const GAMES: Game[] = [...new Set(catalog.items.map(({ game }) => game)), undefined];
const MOST_STOCK = catalog.mostCells;

export function itemsOf(game: Game): Kind[] {
  return catalog.items.filter((item) => item.game === game);
}

export function gameOf({ items, rules }: Settings): Game {
  if (rules !== undefined) return undefined;
  return (catalog.items.find(({ name }) => name === items.at(0)?.name) ?? catalog.items[0]).game;
}

export function settingsOfGame(game: Game): Settings {
  const items = itemsOf(game).map(({ name }) => ({ name, stock: undefined }));
  return { job: 'farm', items: items.slice(0, 1), rules: game ? undefined : ownRules };
}

export function farmPanel(onChange: (settings: Settings) => void): Panel<Settings> {
  /** What each game was last set to, for when the user comes back to it. */
  const remembered = new Map<Game, Settings>();
  const game = el('select', {}, ...GAMES.map((name) => el('option', {}, name ?? 'Another game')));
  game.addEventListener('change', () => {
    const chosen = GAMES[game.selectedIndex];
    onChange(remembered.get(chosen) ?? settingsOfGame(chosen));
  });

  const rules = el('textarea', { rows: 12, spellcheck: false, wrap: 'off' });
  rules.addEventListener('input', () => {
    onChange({ job: 'farm', items: [], rules: rules.value });
  });
  const rulesField = field('Its items, as a rules file', rules, 'stacked');

  const rows = catalog.items.map((item) => {
    const label = capitalized(spoken(item.name));
    const stock = numberInput(0, MOST_STOCK, { placeholder: 'any', ariaLabel: `${label} stock` });
    const row = offerRow(label, stock);
    const detail = `${capitalized(item.need ?? '')} for ${counted(item.reach.length, 'cell')}`;
    row.depict(item.reach, item.tone, detail);
    return { item, stock, ...row };
  });
  const list = el('div', { className: 'offers' }, ...rows.map(({ element }) => element));
  const heading = el(
    'div',
    { className: 'columns' },
    el('span', {}, 'Items'),
    el('span', {}, 'Stock'),
  );
  list.addEventListener('change', () => {
    const offer = ({ item, stock }: (typeof rows)[number]): Offer => ({
      name: item.name,
      stock: numberIn(stock),
    });
    const items = rows.filter(({ checkbox }) => checkbox.checked).map(offer);
    // A game is known by its items, so one of them stays ticked.
    const [first] = itemsOf(GAMES[game.selectedIndex]);
    if (items.length === 0) items.push({ name: first.name, stock: undefined });
    onChange({ job: 'farm', items, rules: undefined });
  });

  return {
    element: el('div', { className: 'stack' }, field('Game', game), heading, list, rulesField),
    show(settings): void {
      const shown = gameOf(settings);
      remembered.set(shown, settings);
      game.selectedIndex = GAMES.indexOf(shown);
      heading.hidden = list.hidden = !shown;
      rulesField.hidden = !list.hidden;
      if (rules.value !== settings.rules) rules.value = settings.rules ?? '';
      for (const { item, element, checkbox, stock } of rows) {
        const offer = settings.items.find(({ name }) => name === item.name);
        element.hidden = item.game !== shown;
        checkbox.checked = offer !== undefined;
        stock.value = offer?.stock?.toString() ?? '';
      }
    },
  };
}
