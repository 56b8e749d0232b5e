//! Which of an edge's attributes give its cost, its name and its direction, in any format.

use foldhash::HashMap;

use crate::Message;
use crate::graph::{Cost, NotACost};
use crate::text::{a_few, fold, grouped, quoted};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Cost,
    Weight,
    Move,
    Label,
    /// `Directed` or `Undirected`, as Gephi writes.
    Type,
    IsDirected,
    IsUndirected,
    /// Tells edges apart, so its numbers are no costs.
    Id,
    Other,
}

impl Purpose {
    pub fn of(name: &str) -> Self {
        match &*fold(name) {
            "cost" => Self::Cost,
            "weight" => Self::Weight,
            "move" => Self::Move,
            "label" | "edge label" => Self::Label,
            "type" => Self::Type,
            "directed" => Self::IsDirected,
            "undirected" => Self::IsUndirected,
            "" | "#" | "id" | "key" | "index" | "unnamed: 0" => Self::Id,
            name if name.ends_with("_id") || name.ends_with(" id") => Self::Id,
            _ => Self::Other,
        }
    }
}

/// A position among the attributes that a file has.
#[derive(Clone, Copy)]
pub(super) struct AttributeId(usize);

struct Attribute {
    name: String,
    role: Purpose,
    has_numbers: bool,
}

/// What one edge's attributes come to.
pub(super) struct Carried<'a> {
    pub name: &'a str,
    pub cost: Cost,
    pub is_two_way: Option<bool>,
}

/// Takes the attributes of one edge after another.
#[derive(Default)]
pub(super) struct Attributes {
    /// The attribute that the costs were said to be in.
    cost_name: Option<String>,
    known: Vec<Attribute>,
    fields: HashMap<String, AttributeId>,
    /// The present edge's text for each role from [`Purpose::Cost`] to [`Purpose::Label`].
    texts: [String; 4],
    is_two_way: Option<bool>,
    /// How many edges there are, by whether they have a cost and then a weight.
    edges: [[usize; 2]; 2],
}

impl Attributes {
    pub fn new(cost_name: Option<String>) -> Self {
        Self { cost_name, ..Self::default() }
    }

    pub fn add_field(&mut self, name: &str, role: Purpose) -> AttributeId {
        let role = match &self.cost_name {
            Some(wanted) if fold(wanted) == fold(name) => Purpose::Cost,
            Some(_) if matches!(role, Purpose::Cost | Purpose::Weight) => Purpose::Other,
            _ => role,
        };
        let field = AttributeId(self.known.len());
        self.known.push(Attribute { name: name.into(), role, has_numbers: false });
        self.fields.insert(name.into(), field);
        field
    }

    pub fn role(&self, field: AttributeId) -> Purpose {
        self.known[field.0].role
    }

    /// Gives the present edge an attribute. An empty one is as good as none.
    #[inline]
    pub fn set(&mut self, field: AttributeId, text: &str) {
        let attribute = &mut self.known[field.0];
        let is = |word: &str| text.eq_ignore_ascii_case(word);
        let choice = |two_way, one_way| (is(two_way) || is(one_way)).then(|| is(two_way));
        let is_two_way = match attribute.role {
            Purpose::Type => choice("undirected", "directed"),
            Purpose::IsDirected => choice("false", "true").or(choice("0", "1")),
            Purpose::IsUndirected => choice("true", "false").or(choice("1", "0")),
            _ => None,
        };
        self.is_two_way = is_two_way.or(self.is_two_way);
        attribute.has_numbers = attribute.has_numbers
            || match attribute.role {
                // With a unit or a currency, as in `900 km` and `$5`, it is still a number.
                Purpose::Other => {
                    text.chars().find(|c| c.is_alphanumeric()).is_some_and(char::is_numeric)
                }
                Purpose::Label => text.parse::<Cost>().is_ok(),
                _ => false,
            };
        if let Some(kept) = self.texts.get_mut(attribute.role as usize).filter(|_| !text.is_empty())
        {
            kept.clear();
            kept.push_str(text);
        }
    }

    /// Like [`set`](Self::set), in a format where each edge names its own attributes.
    #[inline]
    pub fn set_named(&mut self, name: &str, text: &str) {
        let known = self.fields.get(name).copied();
        let field = known.unwrap_or_else(|| self.add_field(name, Purpose::of(name)));
        self.set(field, text);
    }

    /// Ends the present edge, and lends `add` what it carries.
    #[inline]
    pub fn end_edge<T>(
        &mut self,
        parse: impl FnOnce(&str) -> Result<Cost, NotACost>,
        add: impl FnOnce(Carried) -> T,
    ) -> Result<T, String> {
        let [cost, weight, name, label] = &self.texts;
        self.edges[usize::from(!cost.is_empty())][usize::from(!weight.is_empty())] += 1;
        let (noun, text) = if cost.is_empty() { ("weight", weight) } else { ("cost", cost) };
        let cost = if text.is_empty() { Ok(Cost::ONE) } else { parse(text.trim()) };
        let cost = cost.map_err(|why| format!("the {noun} {} {why}", quoted(text)))?;
        let name = if name.is_empty() { label } else { name };
        let added = add(Carried { name, cost, is_two_way: self.is_two_way.take() });
        self.texts.iter_mut().for_each(String::clear);
        Ok(added)
    }

    /// The attributes that hold numbers, if no edge has a cost. A doubt goes in `notes`.
    pub fn finish(self, notes: &mut Vec<Message>) -> Result<Vec<String>, Message> {
        let [[neither, only_weight], [only_cost, both]] = self.edges;
        let all = neither + only_weight + only_cost + both;
        let numbers = self.known.iter().filter(|attribute| attribute.has_numbers);
        let numbers: Vec<String> = numbers.map(|attribute| attribute.name.clone()).collect();
        if only_weight > 0 && both > 0 {
            let problem = "some edges have a `cost` and a `weight`, and others only a `weight`";
            return Err(Message::new(problem, "; give {cost=cost} or {cost=weight}", &[]));
        }
        match self.cost_name {
            Some(wanted) if neither == all && all > 0 => {
                let others = if numbers.is_empty() { "" } else { "; there are numbers under {}" };
                let problem = format!("no edge has a value under {}", quoted(&wanted));
                Err(Message::new(problem, others, &[&a_few(numbers)]))
            }
            _ if neither == all => Ok(numbers),
            _ if neither == 0 => Ok(Vec::new()),
            _ => {
                let (some, all) = (grouped(neither), grouped(all));
                let note =
                    format!("the cost is missing on {some} of {all} edges, and is taken as 1");
                notes.push(note.into());
                Ok(Vec::new())
            }
        }
    }
}
