//! Random source text, each piece paired with a plain reading of what it means.

use std::collections::HashMap;
use std::rc::Rc;

use fastrand::Rng;

/// Every list has this length.
pub const LENGTH: usize = 3;

/// The functions that generated code calls.
pub const FUNCTIONS: &str = "
def first_above(items, bound):
    for position, item in enumerate(items):
        if item > bound:
            return position
    return -1

def mark(n):
    if n < 0: return 'low'
    return 'odd' if n % 2 else 'even'

def fuel_left(): return fuel
";

/// The value of each name. A number is a list of one.
pub type Scope = HashMap<&'static str, Vec<i64>>;

/// A reading gives `None` where evaluation fails.
type Reading<T> = Rc<dyn Fn(&mut Scope) -> Option<T>>;

#[derive(Clone)]
pub struct Code<T> {
    pub text: String,
    pub read: Reading<T>,
}

pub fn code<T>(text: String, read: impl Fn(&mut Scope) -> Option<T> + 'static) -> Code<T> {
    Code { text, read: Rc::new(read) }
}

/// Python's arithmetic in 128 bits, which fails if the result needs more than 64.
fn calculate(symbol: &str, a: i64, b: i64) -> Option<i64> {
    let (a, b) = (i128::from(a), i128::from(b));
    let floor = || if b < 0 { (-a).checked_div_euclid(-b) } else { a.checked_div_euclid(b) };
    let result = match symbol {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "//" => floor()?,
        "%" => a - floor()? * b,
        "&" => a & b,
        "|" => a | b,
        "^" => a ^ b,
        "**" | "<<" | ">>" if b < 0 => return None,
        "**" => a.checked_pow(b.min(200 + b % 2) as u32)?,
        "<<" => a.checked_mul(1 << b.min(64))?,
        ">>" => a >> b.min(64),
        "<" => (a < b).into(),
        "<=" => (a <= b).into(),
        ">" => (a > b).into(),
        ">=" => (a >= b).into(),
        "==" => (a == b).into(),
        "!=" => (a != b).into(),
        other => panic!("{other}"),
    };
    result.try_into().ok()
}

pub fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

pub struct Writer {
    pub rng: Rng,
    /// The names that hold one number.
    pub numbers: Vec<&'static str>,
}

impl Writer {
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn constant(&mut self) -> i64 {
        if self.rng.u8(..6) > 0 {
            return self.rng.i64(-2..6);
        }
        let edge = 1_i64 << self.pick(&[7, 8, 15, 16, 31, 32, 62]);
        (edge - self.rng.i64(0..2)) * self.pick(&[1, -1])
    }

    fn relation(&mut self) -> &'static str {
        self.pick(&["<", "<=", ">", ">=", "==", "!="])
    }

    pub fn number(&mut self, depth: u32) -> Code<i64> {
        if depth == 0 || self.rng.u8(..8) == 0 {
            if self.rng.u8(..3) == 0 {
                let number = self.constant();
                return code(format!("({number})"), move |_| Some(number));
            }
            let name = self.numbers[self.rng.usize(..self.numbers.len())];
            return code(name.into(), move |scope| Some(scope[name][0]));
        }
        let [Code { text: x, read: a }, Code { text: y, read: b }] =
            [(); 2].map(|()| self.number(depth - 1));
        match self.rng.u8(..19) {
            kind @ 0..7 => {
                let symbol = match kind {
                    0..4 => self.pick(&["+", "-", "*", "&", "|", "^"]),
                    4 => self.pick(&["//", "%", "//", "%", "**", "<<", ">>"]),
                    _ => self.relation(),
                };
                code(format!("({x} {symbol} {y})"), move |s| calculate(symbol, a(s)?, b(s)?))
            }
            7 => match self.rng.u8(..4) {
                0 => code(format!("(-{x})"), move |s| a(s)?.checked_neg()),
                1 => code(format!("(~{x})"), move |s| Some(!a(s)?)),
                2 => code(format!("abs({x})"), move |s| a(s)?.checked_abs()),
                _ => code(format!("(not {x})"), move |s| Some((a(s)? == 0).into())),
            },
            8 => code(format!("({x} and {y})"), move |s| {
                a(s).and_then(|a| if a == 0 { Some(a) } else { b(s) })
            }),
            9 => code(format!("({x} or {y})"), move |s| {
                a(s).and_then(|a| if a == 0 { b(s) } else { Some(a) })
            }),
            10 => {
                let Code { text: z, read: c } = self.number(depth - 1);
                code(
                    format!("({x} if {z} else {y})"),
                    move |s| if c(s)? != 0 { a(s) } else { b(s) },
                )
            }
            11 => {
                let (first, second, Code { text: z, read: c }) =
                    (self.relation(), self.relation(), self.number(depth - 1));
                code(format!("({x} {first} {y} {second} {z})"), move |s| {
                    let (a, b) = (a(s)?, b(s)?);
                    if calculate(first, a, b)? == 0 { Some(0) } else { calculate(second, b, c(s)?) }
                })
            }
            12 => {
                let (list, index) = (self.list(depth - 1), self.index(depth - 1));
                code(format!("{}[{}]", list.text, index.text), move |s| {
                    Some((list.read)(s)?[(index.read)(s)?])
                })
            }
            13 => {
                const TABLE: [[i64; 4]; 3] = [[3, -1, 4, 1], [5, 900, 2, 6], [-70_000, 5, 8, 9]];
                code(format!("{TABLE:?}[{x} % 3][{y} & 3]"), move |s| {
                    Some(TABLE[a(s)?.rem_euclid(3) as usize][b(s)? as usize & 3])
                })
            }
            14 => {
                let list = self.list(depth - 1);
                code(format!("({x} in {})", list.text), move |s| {
                    a(s).and_then(|a| Some((list.read)(s)?.contains(&a).into()))
                })
            }
            15 => self.reduction(depth - 1),
            _ => self.call_or_text(code(x, move |s| a(s)), code(y, move |s| b(s)), depth - 1),
        }
    }

    fn call_or_text(&mut self, a: Code<i64>, b: Code<i64>, depth: u32) -> Code<i64> {
        let (Code { text: x, read: a }, Code { text: y, read: b }) = (a, b);
        let Code { text: list, read: items } = self.list(depth);
        let mark = |n: i64| if n < 0 { "low" } else { ["even", "odd"][n as usize % 2] };
        match self.rng.u8(..7) {
            0 => code(format!("first_above({list}, {x})"), move |s| {
                let (items, bound) = (items(s)?, a(s)?);
                Some(items.iter().position(|&item| item > bound).map_or(-1, |at| at as i64))
            }),
            1 => code(format!("{list}.count({x})"), move |s| {
                let (items, wanted) = (items(s)?, a(s)?);
                Some(items.iter().filter(|&&item| item == wanted).count() as i64)
            }),
            2 => code(format!("({list} + [0]).index({x} & 1)"), move |s| {
                let (items, wanted) = (items(s)?, a(s)? & 1);
                Some(items.iter().chain(&[0]).position(|&item| item == wanted)? as i64)
            }),
            3 => code(format!("(mark({x}) < mark({y}))"), move |s| {
                Some((mark(a(s)?) < mark(b(s)?)).into())
            }),
            4 => code(
                format!(r#"({{"odd": 7, "low": {y}}}.get(mark({x}), fuel_left()))"#),
                move |s| {
                    let (low, key) = (b(s)?, mark(a(s)?));
                    Some(if key == "odd" {
                        7
                    } else if key == "low" {
                        low
                    } else {
                        s["fuel"][0]
                    })
                },
            ),
            5 => code(format!("len(mark({x}) + str({y} % 12))"), move |s| {
                Some(format!("{}{}", mark(a(s)?), b(s)?.rem_euclid(12)).len() as i64)
            }),
            _ => code(format!("({list} < [{x}, {y}])"), move |s| {
                Some((items(s)? < vec![a(s)?, b(s)?]).into())
            }),
        }
    }

    pub fn index(&mut self, depth: u32) -> Code<usize> {
        let Code { text, read } = self.number(depth);
        match self.rng.u8(..8) {
            0 => code("-1".into(), |_| Some(LENGTH - 1)),
            1 => code(format!("{text} + 0"), move |s| {
                usize::try_from(read(s)?).ok().filter(|&at| at < LENGTH)
            }),
            _ => code(format!("{text} % {LENGTH}"), move |s| {
                Some(read(s)?.rem_euclid(LENGTH as i64) as usize)
            }),
        }
    }

    /// Writes something in which a new name, which is also given, stands for an item of a list.
    pub fn in_loop<T>(
        &mut self,
        depth: u32,
        write: impl FnOnce(&mut Self) -> T,
    ) -> (&'static str, T) {
        let name = ["p", "q", "r", "s", "u"][depth as usize];
        self.numbers.push(name);
        let written = write(self);
        self.numbers.pop();
        (name, written)
    }

    fn reduction(&mut self, depth: u32) -> Code<i64> {
        let (function, list) = (self.pick(&["all", "any", "max", "min", "sum"]), self.list(depth));
        let (name, (item, filter)) =
            self.in_loop(depth, |writer| (writer.number(depth), writer.number(depth)));
        code(
            format!("{function}({} for {name} in {} if {})", item.text, list.text, filter.text),
            move |scope| {
                let mut items = Vec::new();
                for value in (list.read)(scope)? {
                    scope.insert(name, vec![value]);
                    if (filter.read)(scope)? != 0 {
                        match (function, (item.read)(scope)?) {
                            ("all", 0) => return Some(0),
                            ("any", item) if item != 0 => return Some(1),
                            (_, item) => items.push(item),
                        }
                    }
                }
                match function {
                    "max" => items.into_iter().max(),
                    "min" => items.into_iter().min(),
                    "sum" => items.into_iter().try_fold(0, i64::checked_add),
                    _ => Some((function == "all").into()),
                }
            },
        )
    }

    pub fn list(&mut self, depth: u32) -> Code<Vec<i64>> {
        if depth == 0 {
            return code("row".into(), |scope| Some(scope["row"].clone()));
        }
        let Code { text, read } = self.list(depth - 1);
        match self.rng.u8(..5) {
            4 => code(format!("sorted({text})"), move |s| read(s).map(sorted)),
            0 => code(format!("{text}[::-1]"), move |s| Some(read(s)?.into_iter().rev().collect())),
            1 => {
                let last = self.number(depth - 1);
                code(format!("({text}[1:] + [{}])", last.text), move |s| {
                    Some([&read(s)?[1..], &[(last.read)(s)?]].concat())
                })
            }
            2 => {
                let (flag, other) = (self.number(depth - 1), self.list(depth - 1));
                code(format!("({text} if {} else {})", flag.text, other.text), move |s| {
                    if (flag.read)(s)? != 0 { read(s) } else { (other.read)(s) }
                })
            }
            _ => {
                let (name, item) = self.in_loop(depth - 1, |writer| writer.number(depth - 1));
                code(format!("[{} for {name} in {text}]", item.text), move |scope| {
                    let list = read(scope)?;
                    let item = |value| {
                        scope.insert(name, vec![value]);
                        (item.read)(scope)
                    };
                    list.into_iter().map(item).collect()
                })
            }
        }
    }
}
