//! A farm as a [task](crate::task): its settings, and how its answer is shown and written.

use super::{Answer, Item, Move, Placed, Problem, Rules, Survey, scene};
use crate::formats::stardew::Location;
use crate::formats::{self, Expected, Format, Input, JsonObject, List, ReadOptions, Scene};
use crate::run::Goal;
use crate::task::{self, Check, OnProgress, Role, Shapes, View};
use crate::{Cell, Error, Fault, Grid, Options, Progress, Report};
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// A farm's rules as plain values. At most one of `item`, `reach` and `rules` may be set.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// Offer an item, at most STOCK in all; repeat for more kinds (water by default)
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME[:STOCK]", group = "offer"))]
    pub item: Vec<String>,
    /// Offer one item with this reach: plus, cross, ring, king, knight, square:N, diamond:N,
    /// disc:N, or a picture file
    #[cfg_attr(feature = "cli", arg(long, value_name = "SHAPE", group = "offer"))]
    pub reach: Option<String>,
    /// Have N of a material to craft with; repeat for more. A kind whose whole recipe is
    /// named can be crafted, and its STOCK is then what you own already
    #[cfg_attr(feature = "cli", arg(long, value_name = "MATERIAL:N"))]
    pub have: Vec<String>,
    /// Stop at N crops: find the cheapest, nearest layout for N seeds
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub crops: Option<usize>,
    /// Each new item must earn N crops
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub worth: Option<usize>,
    /// Built items may move, and add to STOCK
    #[cfg_attr(feature = "cli", arg(long))]
    pub replan: bool,
    /// Crops are solid, and each needs a walkway from home beside it
    #[cfg_attr(feature = "cli", arg(long))]
    pub trellis: bool,
    /// Plan a Stardew Valley save as if all its crops were harvested
    #[cfg_attr(feature = "cli", arg(long))]
    pub next_season: bool,
    /// What is known of the plot beyond its symbols.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip_serializing_if = "Survey::is_empty")]
    pub survey: Survey,
    /// The text of a rules file.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub rules: Option<String>,
    /// The drawings that `reach` or `rules` may name.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub shapes: Shapes,
}

impl Settings {
    /// The rules that these settings state.
    ///
    /// # Errors
    /// If an item, a shape or the rules file is at fault, or items are offered in two ways.
    pub fn to_rules(&self) -> Result<Rules, Error> {
        let shape = |name: &str| task::shape(name, &self.shapes);
        let (setting, rules) = match (&self.item[..], &self.reach, &self.rules) {
            ([], Some(reach), None) => ("reach", shape(reach).map(Rules::reach)),
            ([], None, Some(text)) => ("rules", Rules::from_toml_with(text, shape)),
            (names, None, None) => {
                let items: Result<Vec<Item>, _> = names.iter().map(|name| name.parse()).collect();
                ("item", items.and_then(Rules::new))
            }
            _ => {
                let remedy = "give only one of ‹item›, ‹reach› and ‹rules›";
                return Err(Error::new("items are offered in two ways", remedy));
            }
        };
        let mut rules = rules.map_err(|error| error.blaming(setting))?;
        for text in &self.have {
            let (name, amount) = material(text).map_err(|error| error.blaming("have"))?;
            rules = rules.with_material(name, amount)?;
        }
        let rules = self.crops.into_iter().try_fold(rules, Rules::with_crops)?;
        let rules = self.worth.into_iter().try_fold(rules, Rules::with_worth)?;
        Ok(rules
            .with_replan(self.replan)
            .with_trellis(self.trellis)
            .with_next_season(self.next_season))
    }
}

/// Reads `MATERIAL:N`.
fn material(text: &str) -> Result<(&str, usize), Error> {
    let fault = match text.split_once(':').map(|(name, amount)| (name, amount.trim().parse())) {
        Some((name, Ok(amount))) => return Ok((name, amount)),
        _ if text.contains(',') => "names more than one material",
        Some(_) => "has no whole number after its colon",
        None => "gives no amount",
    };
    let remedy = "give ‹have› once for each material, as in `gold-bar:12`";
    Err(Error::new(format!("`{}` {fault}", text.escape_debug()), remedy))
}

impl task::Job for Settings {
    fn expected(&self) -> Result<Expected, Error> {
        self.to_rules().map(Expected::Plot)
    }

    fn problem(&self, plot: Grid) -> Result<Box<dyn task::Problem>, Error> {
        Ok(Box::new(Problem::surveyed(plot, self.to_rules()?, self.survey.clone())?))
    }

    fn place(&self, location: Location) -> Result<Input, Error> {
        location.plot()
    }
}

impl task::Sealed for Problem {}

impl task::Problem for Problem {
    fn unit(&self) -> &'static str {
        "crops"
    }

    fn solve(&self, options: &Options, on_progress: OnProgress) -> Box<dyn task::Answer> {
        Box::new(self.solve_with(options, |progress| progress.relay(on_progress)))
    }

    fn solve_from(
        &self,
        start: &dyn task::Answer,
        options: &Options,
        on_progress: OnProgress,
    ) -> Box<dyn task::Answer> {
        let on_progress = &mut |progress: &Progress<'_, Answer>| progress.relay(on_progress);
        Box::new(self.solve_from(start.grid().as_deref(), options, on_progress))
    }

    fn check(&self, bytes: &[u8], name: Option<&str>) -> Result<Check, Error> {
        let expected = Expected::Plot(self.rules().clone());
        let input = formats::read(bytes, name, &expected, &ReadOptions::default())?;
        let check = self.check(&input.grid)?;
        let removable = check.removable.iter().map(|&cell| Fault::at(cell, "removable item"));
        // A player with a home or with materials does not mean to fill the whole plot.
        let unserved = check.unserved.iter().take_while(|_| !check.is_guided);
        let unserved = unserved.map(|&cell| Fault::at(cell, "unserved soil"));
        let (objective, faults) = (check.objective, check.faults.clone());
        // Until the rules are kept, waste is beside the point.
        let waste = removable.chain(unserved).take_while(|_| faults.is_empty());
        let waste = waste.map(|fault| fault.located(check.origin)).collect();
        let summary = Box::new(move |best: Option<&Report>| check.summary(best));
        Check { objective, faults, waste, notes: input.notes, summary, own: None }
            .keeping(|| self.adopt(&input.grid))
    }

    fn adopt(&self, layout: &str) -> Result<Box<dyn task::Answer>, Error> {
        let mut layout = Grid::from_values(self.plot().rows(), self.plot().cols(), layout.into())?;
        if !self.rules().trellis {
            // A saved layout may mark a crop on sand that a sprinkler does not water.
            let on_sand: Vec<Cell> = layout
                .cells()
                .filter(|&at| (layout[at], self.plot()[at]) == (b'X', b':'))
                .collect();
            on_sand.into_iter().for_each(|cell| layout[cell] = b':');
        }
        Ok(Box::new(self.adopt(&layout)?))
    }

    fn admits(&self, format: Format) -> Result<(), Error> {
        format.admits(self.plot(), self.kinds())
    }

    fn model(&self) -> Result<formats::Model, Error> {
        self.export()
    }
}

impl task::Answer for Answer {
    fn report(&self) -> &Report {
        &self.report
    }

    fn with_report(&self, report: Report) -> Box<dyn task::Answer> {
        let mut answer = Box::new(self.clone());
        answer.report = report;
        answer
    }

    fn view(&self) -> View<'_> {
        View {
            summary: self.summary(),
            details: self.details(),
            materials: &self.left,
            materials_to_plan: &self.materials_to_plan,
            relocations: &self.moves,
            warning: self.warning.clone(),
            reason: (self.bare > 0).then(|| self.why_bare()),
            tallies: self.tallies(),
            rest: self.bare,
            ..View::default()
        }
    }

    fn grid(&self) -> Option<Cow<'_, Grid>> {
        Some(Cow::Borrowed(&self.grid))
    }

    fn role(&self, cell: Cell, symbol: u8) -> Role {
        match symbol {
            _ if self.living.binary_search(&cell).is_ok() => Role::Living,
            _ if self.crops[cell] => Role::Crop,
            b'.' | b'+' | b':' => Role::Bare,
            b'#' | b'_' => Role::Background,
            b'@' | b'=' => Role::Plain,
            b'~' => Role::Water,
            _ if symbol == self.plot[cell] => Role::Built,
            _ => Role::New,
        }
    }

    fn tint(&self, cell: Cell) -> u8 {
        self.tints.as_ref().map_or(0, |tints| tints[cell])
    }

    fn layout(&self) -> Option<String> {
        let cells = self.grid.values().iter().zip(self.crops.values());
        Some(cells.map(|(&symbol, &is_crop)| if is_crop { 'X' } else { symbol.into() }).collect())
    }
}

/// A cell, also in the game's coordinates if they are known.
#[derive(Serialize)]
struct JsonCell {
    #[serde(flatten)]
    cell: Cell,
    #[serde(flatten)]
    in_game: BTreeMap<&'static str, i64>,
}

#[derive(Serialize)]
struct JsonItem<'a> {
    name: &'a str,
    #[serde(flatten)]
    cell: JsonCell,
    built: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<(usize, usize)>,
}

#[derive(Serialize)]
struct JsonMove<'a> {
    name: &'a str,
    from: JsonCell,
    to: Option<JsonCell>,
}

impl task::Writable for Answer {
    fn job(&self) -> (&'static str, Goal) {
        ("farm", Goal::Most)
    }

    fn write_keys(&self, object: &mut JsonObject) -> serde_json::Result<()> {
        let name = |kind: usize| self.kinds[kind].name();
        let at = |cell| JsonCell {
            cell,
            in_game: self.origin.iter().flat_map(|origin| origin.locate(cell)).collect(),
        };
        let entry = |&Placed { kind, cell, built }| {
            let size = Some(self.kinds[kind].size()).filter(|&size| size != (1, 1));
            JsonItem { name: name(kind), cell: at(cell), built, size }
        };
        object.serialize_entry("goals", &self.report.goals)?;
        object.serialize_entry("grid", &self.grid)?;
        object.serialize_entry("items", &List(|| self.items.iter().map(entry)))?;
        if self.is_selective {
            let is_sown =
                |cell: &Cell| self.crops[*cell] && self.living.binary_search(cell).is_err();
            object
                .serialize_entry("crops", &List(|| self.crops.cells().filter(is_sown).map(at)))?;
        }
        if self.is_save {
            object.serialize_entry("living", &List(|| self.living.iter().copied().map(at)))?;
        }
        if !self.left.is_empty() {
            let crafted = self.kinds.iter().map(Item::name).zip(&self.crafted);
            object.serialize_entry("craft", &crafted.collect::<BTreeMap<_, _>>())?;
            object
                .serialize_entry("left", &self.left.iter().cloned().collect::<BTreeMap<_, _>>())?;
        }
        if self.report.goals.iter().any(|goal| goal.name == "moved") {
            let entry = |&Move { kind, from, to }| JsonMove {
                name: name(kind),
                from: at(from),
                to: to.map(at),
            };
            object.serialize_entry("moves", &List(|| self.moves.iter().map(entry)))?;
        }
        Ok(())
    }

    fn scene(&self, _: &Grid) -> Scene {
        scene::scene(self)
    }

    fn farm(&self) -> Option<&Answer> {
        Some(self)
    }
}
