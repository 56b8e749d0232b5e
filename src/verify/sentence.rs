//! Reads a crossing from a sentence such as `1 monk and 1 monster` or `farmer takes the fox back`.

use super::crossing::Crossing;
use super::verdict::{Halt, Outcome};
use super::vocabulary::{Meaning, Vocabulary};
use crate::puzzle::{River, Share};
use crate::text::a_few;

/// A traveller that a sentence mentions, with the number beside them.
struct Passenger {
    who: Meaning,
    count: Option<i64>,
}

impl Crossing {
    pub fn from_sentence(
        text: &str,
        vocabulary: &Vocabulary,
        river: &River,
        state: &[i64],
    ) -> Outcome<Self> {
        let meanings = vocabulary.meanings(text)?;
        let (from, to) = route(&meanings, river, river.boat(state))?;
        let mut load = Vec::new();
        let mut mentions = mentions(&meanings, river)?;
        // Those who are named go first, since `wife 0 and a wife` means another wife.
        mentions.sort_by_key(|mention| !matches!(mention.who, Meaning::Member(..)));
        for mention in mentions {
            board(mention, &mut load, river, state)?;
        }
        Ok(Self::new(from, to, load))
    }
}

/// Where the boat is said to go from and to.
fn route(meanings: &[Meaning], river: &River, boat: usize) -> Outcome<(usize, usize)> {
    let (mut from, mut to, mut arrow, mut last) = (None, None, None, Meaning::Filler);
    for &meaning in meanings {
        match (last, meaning) {
            (Meaning::From, Meaning::Place(place)) => from = Some(place),
            // `right ← left`
            (Meaning::Arrow(false), Meaning::Place(place)) if to.is_some() => from = Some(place),
            (_, Meaning::Place(place)) => from = to.replace(place).or(from),
            (_, Meaning::Arrow(forwards)) if river.places.len() == 2 => {
                arrow = Some(forwards.into())
            }
            _ => {}
        }
        last = meaning;
    }
    let to = match (to.or(arrow), &river.routes[boat][..]) {
        (Some(to), _) | (None, &[to]) => to,
        (None, places) => {
            let places = a_few(places.iter().map(|&place| &*river.places[place]));
            return Err(Halt::Unclear(format!("say where the boat goes to: one of {places}")));
        }
    };
    Ok((from.unwrap_or(boat), to))
}

/// Gives each number to a traveller: `2 monks`, `monk ×2`, `monks: 2, monsters: 0`, `wives 0 and 1`.
fn mentions(meanings: &[Meaning], river: &River) -> Outcome<Vec<Passenger>> {
    use Meaning::{Kind, Member, Number, Times};
    let said: Vec<Meaning> = meanings
        .iter()
        .copied()
        .filter(|meaning| matches!(meaning, Kind(..) | Member(..) | Number(_) | Times))
        .collect();
    let numbers_follow = said.chunks(2).all(|pair| matches!(pair, [Kind(..), Number(_)]));
    let (mut mentions, mut rest) = (Vec::<Passenger>::new(), &said[..]);
    while !rest.is_empty() {
        let (who, count, length) = match (rest, mentions.last().map(|mention| mention.who)) {
            (&[who @ Kind(..), Number(count), ..], _) if numbers_follow => (who, Some(count), 2),
            (&[who @ Kind(..), Times, Number(count), ..], _) => (who, Some(count), 3),
            (&[Number(count), Times, who @ Kind(..), ..], _) => (who, Some(count), 3),
            (&[Number(count), who @ Kind(..), ..], _) => (who, Some(count), 2),
            (&[who @ Kind(..), Number(count)], _) => (who, Some(count), 2),
            (&[Number(member), ..], Some(Member(kind, _)))
                if member < river.travellers[kind].count =>
            {
                (Member(kind, member as usize), None, 1)
            }
            (&[Number(count), ..], _) => {
                return Err(Halt::Unclear(format!(
                    "{count} of whom? Write one crossing a line, naming who is aboard"
                )));
            }
            _ => (rest[0], None, 1),
        };
        mentions.extend((who != Times).then_some(Passenger { who, count }));
        rest = &rest[length..];
    }
    Ok(mentions)
}

fn board(mention: Passenger, load: &mut Vec<Share>, river: &River, state: &[i64]) -> Outcome {
    let (traveller, is_plural) = match mention.who {
        Meaning::Kind(traveller, is_plural) => (traveller, is_plural),
        Meaning::Member(traveller, member) => {
            load.push(Share { traveller, member, count: 1 });
            return Ok(());
        }
        _ => return Ok(()),
    };
    let (kind, boat) = (&river.travellers[traveller], river.boat(state));
    let is_aboard = |member| load.iter().any(|s| (s.traveller, s.member) == (traveller, member));
    let waiting: Vec<usize> = (0..kind.members.as_ref().map_or(0, Vec::len))
        .filter(|&member| river.count_at(state, traveller, member, boat) > 0 && !is_aboard(member))
        .collect();
    let present = match kind.members {
        Some(_) => waiting.len() as i64,
        None => river.count_at(state, traveller, 0, boat),
    };
    let count = match mention.count {
        Some(count) => count,
        None if !is_plural || kind.count == 1 => 1,
        None if present <= 2 => 2,
        None => return Err(Halt::Unclear(format!("say how many of `{}` cross", kind.name))),
    };
    match &kind.members {
        None => load.push(Share { traveller, member: 0, count }),
        Some(_) if count == 0 => {}
        Some(_) if count > present => {
            return Err(Halt::Fault(Crossing::too_few(
                &kind.name,
                count,
                present,
                &river.places[boat],
            )));
        }
        Some(_) if count == present => {
            load.extend(waiting.into_iter().map(|member| Share { traveller, member, count: 1 }));
        }
        Some(members) => {
            let choices = a_few(waiting.iter().map(|&member| &*members[member]));
            return Err(Halt::Unclear(format!("say which {} crosses: {choices}", kind.name)));
        }
    }
    Ok(())
}
