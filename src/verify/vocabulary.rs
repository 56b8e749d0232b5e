//! The words in which a crossing can be described.

use foldhash::HashMap;

use super::verdict::{Halt, Outcome};
use super::words::{is_punctuation, words};
use crate::puzzle::River;
use crate::text::{a_few, nearest, quoted};

/// Words that add nothing to who crosses. Any other is refused, since it might: "leaves the fox".
const FILLERS: &str = "a an the and with plus then next finally now again also only just alone \
    together by himself herself itself themselves his her their take takes taking took bring \
    brings bringing brought carry carries carried ferry ferries move moves moved send sends sent \
    row rows rowed cross crosses crossing crossed go goes went come comes came travel travels \
    walk walks sail sails return returns returned back over across in on of boat raft river bridge \
    other far side bank shore + & - / — – \
    带 着 和 与 把 将 过 河 桥 回 来 返 去 个 只 名 位 独 自 一起 对岸 岸 划 船 再 然后 最后";

const NUMBERS: [&str; 11] = [
    "zero no 零",
    "one 一",
    "two both 二 两",
    "three 三",
    "four 四",
    "five 五",
    "six 六",
    "seven 七",
    "eight 八",
    "nine 九",
    "ten 十",
];

const PLURAL_ENDINGS: [(&str, &str); 10] = [
    ("", "s"),
    ("", "es"),
    ("y", "ies"),
    ("f", "ves"),
    ("fe", "ves"),
    ("man", "men"),
    ("child", "children"),
    ("person", "people"),
    ("goose", "geese"),
    ("mouse", "mice"),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    /// A kind of traveller, and whether the word is a plural.
    Kind(usize, bool),
    /// A kind of distinct traveller, and which of them.
    Member(usize, usize),
    Number(i64),
    Times,
    Place(usize),
    From,
    To,
    /// Towards the last place, or the first.
    Arrow(bool),
    Filler,
}

/// Phrases, each a list of [`words`].
#[derive(Default)]
struct Phrases {
    meanings: HashMap<Vec<String>, Meaning>,
    longest: usize,
}

impl Phrases {
    /// The first meaning given to a phrase stays.
    fn add(&mut self, phrase: &str, meaning: Meaning) {
        let phrase = words(phrase);
        self.longest = self.longest.max(phrase.len());
        self.meanings.entry(phrase).or_insert(meaning);
    }

    /// The longest phrase that `words` begins with, and its length.
    fn find(&self, words: &[String]) -> Option<(Meaning, usize)> {
        let mut lengths = (1..=self.longest.min(words.len())).rev();
        lengths.find_map(|length| Some((*self.meanings.get(&words[..length])?, length)))
    }
}

pub(super) struct Vocabulary {
    /// Names and symbols as the puzzle writes them, for one where `F` and `f` differ.
    exact: Phrases,
    /// Those, plurals and common words, in lower case.
    lower: Phrases,
    /// What the puzzle calls its travellers.
    names: Vec<String>,
    /// For each kind of traveller, its members if there are several to choose from.
    members: Vec<Vec<String>>,
}

impl Vocabulary {
    pub fn new(river: &River) -> Self {
        let mut own = Vec::new();
        let mut inflected = Vec::new();
        for (kind, traveller) in river.travellers.iter().enumerate() {
            let members = traveller.members.as_deref().unwrap_or_default();
            let numbered = |stem: &str| -> Vec<_> {
                (0..members.len())
                    .map(|n| (format!("{stem} {n}"), Meaning::Member(kind, n)))
                    .collect()
            };
            own.extend(members.iter().zip(0..).map(|(m, n)| (m.clone(), Meaning::Member(kind, n))));
            for name in [&traveller.name].into_iter().chain(&traveller.symbol) {
                own.push((name.clone(), Meaning::Kind(kind, false)));
                inflected.extend(numbered(name));
            }
            let name = traveller.name.to_lowercase();
            for (one, many) in PLURAL_ENDINGS {
                if let Some(stem) = name.strip_suffix(one) {
                    inflected.push((format!("{stem}{many}"), Meaning::Kind(kind, true)));
                    inflected.extend(numbered(&format!("{stem}{many}")));
                }
                if let Some(stem) = name.strip_suffix(many) {
                    inflected.push((format!("{stem}{one}"), Meaning::Kind(kind, false)));
                }
            }
        }
        let names = own.iter().map(|(name, _)| name.clone()).collect();
        own.extend(river.places.iter().zip(0..).map(|(name, n)| (name.clone(), Meaning::Place(n))));

        let (mut exact, mut lower) = (Phrases::default(), Phrases::default());
        own.iter().for_each(|(phrase, meaning)| exact.add(phrase, *meaning));
        own.iter()
            .chain(&inflected)
            .for_each(|(p, meaning)| lower.add(&p.to_lowercase(), *meaning));
        let common = [
            (FILLERS, Meaning::Filler),
            ("× *", Meaning::Times),
            ("from 从", Meaning::From),
            ("to onto towards 到 往", Meaning::To),
            ("→", Meaning::Arrow(true)),
            ("←", Meaning::Arrow(false)),
        ];
        let numbers = NUMBERS.into_iter().zip((0..).map(Meaning::Number));
        for (phrases, meaning) in common.into_iter().chain(numbers) {
            phrases.split_whitespace().for_each(|phrase| lower.add(phrase, meaning));
        }
        let mut rowers = river.travellers.iter().zip(0..).filter(|(kind, _)| kind.can_row);
        if let (Some((_, rower)), None) = (rowers.next(), rowers.next()) {
            ["he", "she", "他", "她"]
                .iter()
                .for_each(|word| lower.add(word, Meaning::Kind(rower, false)));
        }
        let members = river
            .travellers
            .iter()
            .map(|kind| kind.members.clone().filter(|all| all.len() > 1).unwrap_or_default());
        Self { exact, lower, names, members: members.collect() }
    }

    /// What the words of `text` mean, in order, without the fillers.
    pub fn meanings(&self, text: &str) -> Outcome<Vec<Meaning>> {
        let typed = words(text);
        let lower: Vec<String> = typed.iter().map(|word| word.to_lowercase()).collect();
        let is_number = |at: usize| lower.get(at).is_some_and(|word| word.parse::<i64>().is_ok());
        let is_noun = |at: usize| {
            let is_kind = |(meaning, _)| matches!(meaning, Meaning::Kind(..) | Meaning::Member(..));
            lower.get(at).is_some_and(|word| word.len() > 1)
                && self.lower.find(&lower[at..]).is_some_and(is_kind)
        };
        let (mut meanings, mut at) = (Vec::new(), 0);
        while let Some(word) = lower.get(at) {
            let before = at.wrapping_sub(1);
            // Beside a name that is spelt out, `a` and `x` are not travellers' symbols.
            let is_times =
                (is_noun(before) && is_number(at + 1)) || (is_number(before) && is_noun(at + 1));
            let (meaning, length) = match &**word {
                "a" if is_noun(at + 1) => (Meaning::Filler, 1),
                "x" if is_times => (Meaning::Times, 1),
                _ => match self.phrase(&typed[at..], &lower[at..]) {
                    Some(found) => found,
                    None if is_punctuation(word) => (Meaning::Filler, 1),
                    None if is_number(at) => (Meaning::Number(word.parse().unwrap_or(0)), 1),
                    None => {
                        meanings.extend(self.symbols(&typed[at])?);
                        (Meaning::Filler, 1)
                    }
                },
            };
            at += length;
            // `wife 7` is not seven wives.
            if let Meaning::Kind(kind, _) = meaning
                && !self.members[kind].is_empty()
                && is_number(at)
                && !is_noun(at + 1)
            {
                let (number, all) = (&lower[at], a_few(&self.members[kind]));
                return Err(Halt::Unclear(format!(
                    "there is no `{word} {number}`; there are {all}"
                )));
            }
            meanings.extend(Some(meaning).filter(|&meaning| meaning != Meaning::Filler));
        }
        Ok(meanings)
    }

    fn phrase(&self, typed: &[String], lower: &[String]) -> Option<(Meaning, usize)> {
        let found = [self.lower.find(lower), self.exact.find(typed)];
        found.into_iter().flatten().max_by_key(|&(_, length)| length)
    }

    /// Reads a word such as `MMX` as a row of symbols.
    fn symbols(&self, word: &str) -> Outcome<Vec<Meaning>> {
        let each = word.chars().map(|c| self.phrase(&[c.into()], &[c.to_lowercase().collect()]));
        let kinds = each.map(|found| {
            found.map(|(m, _)| m).filter(|m| matches!(m, Meaning::Kind(..) | Meaning::Member(..)))
        });
        kinds.collect::<Option<_>>().ok_or_else(|| {
            let (shown, names) = (quoted(word), self.names.iter().map(String::as_str));
            Halt::Unclear(match nearest(word, names.clone()) {
                Some(near) => {
                    format!("{shown} is not a traveller or a place; did you mean `{near}`?")
                }
                None => format!(
                    "{shown} is not a traveller or a place; say who crosses, as in {}",
                    a_few(names)
                ),
            })
        })
    }
}
