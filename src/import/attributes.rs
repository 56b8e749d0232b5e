//! Which of an edge's attributes give its cost, its name and its direction, in any format.

use foldhash::HashMap;

use crate::graph::{Cost, NotACost};
use crate::text::{a_few, fold, grouped, quoted};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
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

impl Role {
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
pub(super) struct Field(usize);

struct Attribute {
    name: String,
    role: Role,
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
    fields: HashMap<String, Field>,
    /// The present edge's text for each role from [`Role::Cost`] to [`Role::Label`].
    texts: [String; 4],
    is_two_way: Option<bool>,
    /// How many edges there are, by whether they have a cost and then a weight.
    edges: [[usize; 2]; 2],
}

impl Attributes {
    pub fn new(cost_name: Option<String>) -> Self {
        Self { cost_name, ..Self::default() }
    }

    pub fn add_field(&mut self, name: &str, role: Role) -> Field {
        let role = match &self.cost_name {
            Some(wanted) if fold(wanted) == fold(name) => Role::Cost,
            Some(_) if matches!(role, Role::Cost | Role::Weight) => Role::Other,
            _ => role,
        };
        let field = Field(self.known.len());
        self.known.push(Attribute { name: name.into(), role, has_numbers: false });
        self.fields.insert(name.into(), field);
        field
    }

    pub fn role(&self, field: Field) -> Role {
        self.known[field.0].role
    }

    /// Gives the present edge an attribute. An empty one is as good as none.
    #[inline]
    pub fn set(&mut self, field: Field, text: &str) {
        let attribute = &mut self.known[field.0];
        let is = |word: &str| text.eq_ignore_ascii_case(word);
        let choice = |two_way, one_way| (is(two_way) || is(one_way)).then(|| is(two_way));
        let is_two_way = match attribute.role {
            Role::Type => choice("undirected", "directed"),
            Role::IsDirected => choice("false", "true").or(choice("0", "1")),
            Role::IsUndirected => choice("true", "false").or(choice("1", "0")),
            _ => None,
        };
        self.is_two_way = is_two_way.or(self.is_two_way);
        attribute.has_numbers = attribute.has_numbers
            || match attribute.role {
                // With a unit or a currency, as in `900 km` and `$5`, it is still a number.
                Role::Other => {
                    text.chars().find(|c| c.is_alphanumeric()).is_some_and(char::is_numeric)
                }
                Role::Label => text.parse::<Cost>().is_ok(),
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
        let field = known.unwrap_or_else(|| self.add_field(name, Role::of(name)));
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
    pub fn finish(self, notes: &mut Vec<String>) -> Result<Vec<String>, String> {
        let [[neither, only_weight], [only_cost, both]] = self.edges;
        let all = neither + only_weight + only_cost + both;
        let numbers = self.known.iter().filter(|attribute| attribute.has_numbers);
        let numbers: Vec<String> = numbers.map(|attribute| attribute.name.clone()).collect();
        if only_weight > 0 && both > 0 {
            return Err("some edges have a `cost` and a `weight`, and others only a `weight`; \
                        give --cost cost or --cost weight"
                .into());
        }
        match self.cost_name {
            Some(wanted) if neither == all && all > 0 => Err(match numbers.len() {
                0 => format!("no edge has a value under {}", quoted(&wanted)),
                _ => format!(
                    "no edge has a value under {}; there are numbers under {}",
                    quoted(&wanted),
                    a_few(numbers.iter().map(String::as_str))
                ),
            }),
            _ if neither == all => Ok(numbers),
            _ if neither == 0 => Ok(Vec::new()),
            _ => {
                let (some, all) = (grouped(neither), grouped(all));
                notes.push(format!(
                    "the cost is missing on {some} of {all} edges, and is taken as 1"
                ));
                Ok(Vec::new())
            }
        }
    }
}
