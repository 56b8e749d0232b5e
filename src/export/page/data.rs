//! All that a page knows of its graph. Tables are by column, which deflates well.

use foldhash::HashMap;
use indexmap::IndexSet;
use serde::Serialize;

use super::cards::{Cards, Deck};
use super::excerpt::Excerpt;
use super::inks::Inks;
use super::plots::Plots;
use super::ways::{self, FirstMoves};
use crate::analysis::Status;
use crate::graph::Cost;
use crate::text::grouped;
use crate::view::{Heading, PictureOptions, Selection};
use crate::{Pacer, Result};

/// A graph with no more states has its forbidden moves in the page without being asked.
const MOST_WITH_RULES: usize = 5000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PageData {
    pub title: String,
    subtitles: [String; 2],
    figures: String,
    pub left_out: Vec<String>,
    /// What the short names in a drawing stand for.
    symbols: Vec<(String, String)>,
    has_goal: bool,
    is_folded: bool,
    /// The slot of the goal, if there is just one.
    only_goal: Option<u32>,
    least_cost: Option<String>,
    hides_answers: bool,
    opens_forbidden: bool,
    font: Option<String>,
    statuses: [&'static str; Status::ALL.len()],
    states: StateTable,
    moves: MoveColumns,
    forbidden: Vec<Breach>,
    shortest: FirstMoves,
    cheapest: Option<FirstMoves>,
    cards: Cards,
    inks: Inks,
    plots: Plots,
}

/// One item for each slot.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct StateTable {
    /// How much the id exceeds the one before.
    id_steps: Vec<usize>,
    labels: Vec<String>,
    statuses: Vec<u8>,
    looks: Vec<u8>,
    depths: Vec<usize>,
    /// -1 if there is no way, or none is known.
    to_goal: Vec<i64>,
    move_counts: Vec<usize>,
    /// How many of its moves the page lacks. -1 if there may be any number.
    moves_missing: Vec<i64>,
    /// Empty unless the graph is folded.
    class_sizes: Vec<usize>,
}

/// One item for each move, in order of source, but for the names and costs that `kinds` point to.
#[derive(Default, Serialize)]
struct MoveColumns {
    /// The target's slot, less the source's.
    leaps: Vec<i64>,
    /// 0 if its reverse draws the line. Otherwise 2 more than twice its stroke, and 1 more again if
    /// it has no reverse.
    lines: Vec<u8>,
    kinds: Vec<usize>,
    names: Vec<String>,
    /// Empty if every move costs 1.
    costs: Vec<String>,
}

/// A move that a rule forbids.
#[derive(Serialize)]
struct Breach {
    from: usize,
    name: String,
    rule: String,
    card: u32,
}

impl PageData {
    pub fn new(selection: &Selection, options: &PictureOptions, pacer: &Pacer) -> Result<Self> {
        let (analysis, graph) = (selection.analysis, selection.graph);
        let excerpt = Excerpt::new(selection, pacer)?;
        let mut deck = Deck::new(graph);
        let drawing = pacer.pass("drawing states", 64 * excerpt.states.len());
        for &state in &excerpt.states {
            drawing.tick(64)?;
            deck.add(&graph.states.scene(state));
        }
        let has_rules = options.forbidden || excerpt.states.len() <= MOST_WITH_RULES;
        let forbidden =
            if has_rules { breaches(selection, &excerpt, &mut deck, pacer)? } else { vec![] };
        let heading = Heading::new(analysis, Vec::new(), selection.left_out().collect(), 1.0);
        let (cards, goals) = (deck.finish(), graph.goals().unwrap_or_default());
        let is_only = goals.len() == 1 && graph.is_complete();
        Ok(Self {
            title: heading.title.into(),
            subtitles: heading.subtitles,
            figures: heading.figures,
            left_out: heading.left_out,
            symbols: graph.states.symbols(),
            has_goal: graph.goals().is_some(),
            is_folded: graph.is_folded(),
            only_goal: goals.first().filter(|_| is_only).and_then(|&goal| excerpt.slot(goal)),
            least_cost: analysis.summary().cheapest_cost.as_ref().map(grouped),
            hides_answers: options.hide_answers,
            opens_forbidden: options.forbidden,
            font: options.font.clone(),
            statuses: Status::ALL.map(Status::name),
            states: StateTable::new(selection, &excerpt, pacer)?,
            moves: MoveColumns::new(selection, &excerpt, pacer)?,
            forbidden,
            shortest: ways::shortest(&excerpt, selection, pacer)?,
            cheapest: ways::cheapest(&excerpt, selection, pacer)?,
            inks: Inks::new(selection, &excerpt, options.color, pacer)?,
            plots: Plots::new(selection, &excerpt, cards.size, options, pacer)?,
            cards,
        })
    }
}

impl StateTable {
    fn new(selection: &Selection, excerpt: &Excerpt, pacer: &Pacer) -> Result<Self> {
        let (analysis, graph) = (selection.analysis, selection.graph);
        let (mut table, mut labeller, mut last_id) = (Self::default(), graph.states.labeller(), 0);
        for (slot, (state, look)) in selection.states_in(0..selection.end()).enumerate() {
            let mut label = String::new();
            labeller(state, &mut label);
            pacer.reserve(label.len() + 100)?;
            table.labels.push(label);
            table.id_steps.push(state.index() - std::mem::replace(&mut last_id, state.index()));
            table.statuses.push(analysis.status(state) as u8);
            table.looks.push(look as u8);
            table.depths.push(graph.depth(state));
            table.to_goal.push(analysis.to_goal(state).map_or(-1, i64::from));
            let shown = excerpt.moves.of(slot).len();
            let missing = (graph.edge_range(state).len() - shown) as i64;
            table.move_counts.push(shown);
            table.moves_missing.push(if graph.is_cut_off(state) { -1 } else { missing });
            table.class_sizes.extend(graph.is_folded().then(|| graph.class_size(state)));
        }
        Ok(table)
    }
}

impl MoveColumns {
    fn new(selection: &Selection, excerpt: &Excerpt, pacer: &Pacer) -> Result<Self> {
        let (graph, moves) = (selection.graph, selection.graph.moves());
        let (mut columns, mut kinds) = (Self::default(), IndexSet::new());
        let mut lines = HashMap::default();
        pacer.reserve(excerpt.moves.items.len() * 20)?;
        for (slot, state) in excerpt.states.iter().enumerate() {
            pacer.tick(1 + excerpt.moves.of(slot).len())?;
            lines.clear();
            selection.for_each_line(state.index()..state.index() + 1, |line| {
                let code = 2 + 2 * selection.stroke(line) as u8 + u8::from(line.back.is_none());
                lines.insert(line.forth, code);
            });
            for &(edge, target) in excerpt.moves.of(slot) {
                columns.leaps.push(i64::from(target) - slot as i64);
                columns.lines.push(lines.get(&edge).copied().unwrap_or(0));
                columns.kinds.push(kinds.insert_full(graph.petgraph()[edge]).0);
            }
        }
        columns.names = kinds.iter().map(|&id| moves.name(id).into()).collect();
        if kinds.iter().any(|&id| moves.cost(id) != Cost::ONE) {
            columns.costs = kinds.iter().map(|&id| moves.cost(id).to_string()).collect();
        }
        Ok(columns)
    }
}

fn breaches(
    selection: &Selection,
    excerpt: &Excerpt,
    deck: &mut Deck,
    pacer: &Pacer,
) -> Result<Vec<Breach>> {
    const BATCH: usize = 1024;
    let mut breaches = Vec::new();
    for (batch, states) in excerpt.states.chunks(BATCH).enumerate() {
        let beside = selection.graph.states.forbidden_beside(states, pacer)?;
        for (forbidden, from) in beside.into_iter().zip(batch * BATCH..) {
            pacer.reserve(forbidden.len() * 256)?;
            breaches.extend(forbidden.into_iter().map(|state| {
                let card = deck.add(&state.scene);
                Breach { from, name: state.short_move_name, rule: state.rule, card }
            }));
        }
    }
    Ok(breaches)
}
