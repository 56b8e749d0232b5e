//! A solution as text, a move a line: a student's, or what `solve` prints.

use super::step::{Here, Step};
use super::verdict::Outcome;
use super::walk::Walk;
use super::words::{is_written, looks_like_a_remark};
use crate::Error;
use crate::text::{fold, quoted};

/// What `solve` puts between a move and the state that it reaches.
const LEADS_TO: &str = "=>";

pub(super) fn read(text: &str, origin: &str, walk: &mut Walk) -> Outcome {
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let is_unseen = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}');
    let lines = || text.split(line_end).map(|line| line.trim_matches(is_unseen));
    let rules = walk.rules;
    let is_remark = |line: &str| looks_like_a_remark(line) && !rules.has_name(line);
    let numbering = LineNumbers::of(lines().filter(|line| !is_remark(line)));
    let (mut has_begun, mut titles) = (false, numbering.titles);
    for (number, line) in (1..).zip(lines()) {
        let outcome = if let Some(label) = start_comment(line) {
            if std::mem::replace(&mut has_begun, true) {
                walk.end_solution()?;
            }
            walk.begin(&Step { label: Some(label), ..Default::default() })
        } else if is_remark(line) && (line.is_empty() || !walk.here(|here| here.is_exact(line))?) {
            continue;
        } else {
            let may_be_a_title = titles > 0 || (!has_begun && line.ends_with([':', '：']));
            titles = titles.saturating_sub(1);
            if may_be_a_title && !walk.here(|here| holds_a_move(numbering.strip(line), here))? {
                walk.skip(format!("line {number}, {}, was taken as a title", quoted(line)));
                continue;
            }
            follow(line, &numbering, !std::mem::replace(&mut has_begun, true), walk)
        };
        let located = |problem| Error::input(problem).at(origin, Some(number));
        outcome.map_err(|stop| stop.locate(located))?;
    }
    Ok(())
}

/// Whether a line reads as a move, by itself or on one side of an arrow.
pub(super) fn holds_a_move(line: &str, here: &Here) -> bool {
    let parts = line.split(LEADS_TO).flat_map(stops).map(without_comment);
    parts.chain([line]).any(|part| !part.is_empty() && here.reads_as_a_move(part))
}

/// The nodes along a path such as `a -> b -> c`.
fn stops(path: &str) -> impl Iterator<Item = &str> {
    path.split("->").flat_map(|part| part.split('→')).map(str::trim)
}

fn without_comment(line: &str) -> &str {
    line.split(" #").next().unwrap_or(line).trim_end()
}

/// The label in `# start => label`, with which `solve` opens each solution.
fn start_comment(line: &str) -> Option<&str> {
    let rest = line.strip_prefix('#')?.trim_start().strip_prefix("start")?;
    Some(rest.trim_start().strip_prefix(LEADS_TO)?.trim_start())
}

fn follow(line: &str, numbering: &LineNumbers, is_first: bool, walk: &mut Walk) -> Outcome {
    // A move's own name may look like a numbered line, as `step 1 up` does.
    let (rules, opening) = (walk.rules, line.split(LEADS_TO).next().unwrap_or(line).trim_end());
    let is_a_step = opening.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("step"));
    let is_unnumbered = is_a_step && rules.may_name_a_move(without_comment(opening));
    let body = if is_unnumbered { line } else { numbering.strip(line) };
    if let Some(step) = walk.here(|here| with_label(body, here))? {
        return walk.advance(&step);
    }
    let is_here = |walk: &mut Walk, text| walk.here(|here| here.is_called(here.state, text));
    for text in [line, body] {
        if walk.here(|here| here.is_exact(text))? {
            return walk.advance(&Step { text, ..Default::default() });
        } else if is_first && is_here(walk, text)? {
            return Ok(());
        } else if rules.has_name(text) {
            return walk.advance(&Step { text, ..Default::default() });
        }
    }
    // A path may begin where the last line ended.
    let bare = without_comment(body);
    let mut stops: Vec<_> = if rules.is_graph() { stops(bare).collect() } else { vec![bare] };
    if (is_first || stops.len() > 1) && is_here(walk, stops[0])? {
        stops.remove(0);
    }
    stops.into_iter().try_for_each(|text| walk.advance(&Step { text, ..Default::default() }))
}

/// Reads `move => label`. Either side may hold the arrow too, so a move from here decides.
fn with_label<'a>(line: &'a str, here: &Here) -> Option<Step<'a>> {
    let splits = line.match_indices(LEADS_TO).map(|(at, _)| Step {
        text: line[..at].trim_end(),
        label: Some(line[at + LEADS_TO.len()..].trim_start()),
        cells: Vec::new(),
    });
    // At a river, `farmer => right` says where to; a label shows every place.
    let is_label = |label: &str| !here.rules.has_river_labels() || label.contains('|');
    let mut splits = splits.filter(|step| step.label.is_some_and(is_label)).peekable();
    let first = splits.next()?;
    if !first.text.is_empty()
        && !here.is_exact(first.text)
        && is_written(first.text, &here.rules.label(here.state))
    {
        return Some(Step { text: "", ..first });
    }
    if splits.peek().is_none() || here.choose(&first).is_ok() {
        return Some(first);
    }
    splits.find(|step| here.choose(step).is_ok()).or(Some(first))
}

/// How a file numbers its lines.
struct LineNumbers {
    /// Whether a bare number opens each line. Otherwise that is a count, as in `2 monks`.
    is_bare: bool,
    /// How many lines come before one numbered 1.
    titles: usize,
}

impl LineNumbers {
    fn of<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Self {
        /// Fewer lines than this might count up by chance.
        const FEWEST_BARE: usize = 4;
        const MOST_TITLES: usize = 10;
        let counts_up = |(number, line): (usize, &str)| {
            line.split_once(char::is_whitespace)
                .is_some_and(|(first, _)| first.parse() == Ok(number))
        };
        let is_bare =
            lines.clone().nth(FEWEST_BARE - 1).is_some() && (1..).zip(lines.clone()).all(counts_up);
        let mut numbers = lines.take(MOST_TITLES).map(marked_number).enumerate();
        let first = numbers.find_map(|(position, found)| Some((position, found?.0)));
        Self { is_bare, titles: first.filter(|(_, number)| number == "1").map_or(0, |(n, _)| n) }
    }

    /// The line without its number or bullet.
    fn strip<'a>(&self, line: &'a str) -> &'a str {
        let rest = marked_number(line).map(|(_, rest)| rest).or_else(|| {
            let (first, rest) = line.split_once(char::is_whitespace)?;
            (self.is_bare || ["-", "*", "•", "–"].contains(&first)).then_some(rest)
        });
        rest.map_or(line, str::trim_start)
    }
}

/// Splits `3. text`, `(3) text`, `3 - text`, `Step 3: text` or `第3步：text` into number and text.
fn marked_number(line: &str) -> Option<(String, &str)> {
    let is_digit = |c: char| c.is_ascii_digit() || ('０'..='９').contains(&c);
    let (word, rest) = line.split_at(line.find(is_digit)?);
    let (number, rest) = rest.split_at(rest.find(|c| !is_digit(c))?);
    let word = fold(word);
    if !["", "(", "step", "move", "trip", "crossing", "第"]
        .contains(&word.trim_end_matches([' ', '#']))
    {
        return None;
    }
    let marks = ['.', ')', ':', '、', '．', '）', '：', '\t'];
    let rest = rest.strip_prefix('步').unwrap_or(rest);
    let text = rest.strip_prefix(marks).or_else(|| rest.strip_prefix(" - ")).or_else(|| {
        // Without a mark, `move 3 to 5` is a move.
        ["step", "第"].contains(&&*word).then_some(rest)
    })?;
    // `1.5` and `10:30` are names.
    let is_name = word.is_empty() && !rest.starts_with(['\t', ' ']) && text.chars().all(is_digit);
    (!is_name).then(|| (fold(number), text))
}
