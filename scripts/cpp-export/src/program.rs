//! A program as pieces (functions, tables and constants) that link to each other.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

/// In the order of their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A function of the C library.
    Import,
    Code,
    Constant,
    /// A record of `.eh_frame`, which tells how to unwind a function.
    Frame,
    /// The address of another piece, which code loads or calls through.
    Pointer,
    /// A constant that holds addresses.
    Table,
    Variable,
    Zeros,
    ThreadLocal,
}

/// How an address is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// In 4 bytes, counted from where they stand.
    Relative,
    /// The same, negated.
    Backward,
    /// In 8 bytes.
    Absolute,
    /// In 4 bytes, counted from the thread pointer.
    ThreadLocal,
}

/// A place in a piece that holds the address of `target`, plus `addend`.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub form: Form,
    pub target: usize,
    pub addend: i64,
}

pub struct Piece {
    /// Empty unless the piece is an import, or is one function or variable that has a name.
    pub name: String,
    pub kind: Kind,
    pub align: usize,
    pub size: usize,
    /// The piece's first bytes; zeros follow.
    pub bytes: Vec<u8>,
    /// By offset in the piece.
    pub links: BTreeMap<usize, Link>,
    /// The piece that tells how to unwind this function.
    pub frame: Option<usize>,
}

impl Piece {
    fn needs(&self) -> impl Iterator<Item = usize> {
        let targets = self.links.values().map(|link| link.target);
        targets.chain(self.frame)
    }

    fn module(&self) -> Option<String> {
        let mut words = self.name.split(|c: char| "<>&[](), ".contains(c));
        let path = words.find(|word| word.find("::") > Some(0))?;
        Some(Vec::from_iter(path.split("::").take(2)).join("::"))
    }
}

pub struct Program {
    pub pieces: Vec<Piece>,
    pub main: usize,
    /// The function that stands in for every panic.
    pub panic: usize,
    /// The frame at which the unwinder starts to read the others.
    pub first_frame: usize,
}

impl Program {
    /// The pieces that `main` needs, the first frame before the others.
    pub fn reachable(&self) -> Vec<usize> {
        let (mut order, mut seen) = (Vec::new(), HashSet::new());
        let mut pending = vec![self.main, self.first_frame];
        while let Some(index) = pending.pop() {
            if seen.insert(index) {
                order.push(index);
                pending.extend(self.pieces[index].needs());
            }
        }
        order
    }

    /// Makes all that leads to a piece lead to its `replacement`, where it has one.
    pub fn redirect(&mut self, replacement: impl Fn(usize) -> Option<usize>) {
        let links = self.pieces.iter_mut().flat_map(|it| it.links.values_mut());
        for target in links.map(|link| &mut link.target).chain([&mut self.main]) {
            *target = replacement(*target).unwrap_or(*target);
        }
    }

    /// The bytes that each module takes, such as `core::fmt`, largest first. What has no name,
    /// such as a table, is listed as the data of the first module that needs it.
    pub fn sizes(&self, order: &[usize]) -> Vec<(String, usize)> {
        let (mut sizes, mut users) = (BTreeMap::<_, usize>::new(), HashMap::new());
        for index in order {
            let piece = &self.pieces[*index];
            let user = users.remove(index).unwrap_or_else(|| "main".to_owned());
            let (label, module) = match piece.module() {
                Some(module) => (module.clone(), module),
                None if piece.kind == Kind::Code => (user.clone(), user),
                None => (format!("data of {user}"), user),
            };
            for needed in piece.needs() {
                users.entry(needed).or_insert_with(|| module.clone());
            }
            *sizes.entry(label).or_default() += piece.bytes.len();
        }
        let mut sizes: Vec<_> = sizes.into_iter().collect();
        sizes.sort_by_key(|&(_, size)| Reverse(size));
        sizes
    }
}
