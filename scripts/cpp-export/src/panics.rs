//! Sends every panic to one small function, and cuts the links that only lead to its message.
//! The messages, and the formatting code behind them, can then no longer be reached.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use iced_x86::{Decoder, DecoderOptions, FlowControl, InstructionInfoFactory};
use iced_x86::{Mnemonic, OpAccess, Register};

use crate::program::{Kind, Piece, Program};

/// How the names of the functions that never return, but panic, begin. Those that only call
/// these are found by their code.
const PANICS: [&str; 4] = [
    "core::panicking::",
    "core::str::slice_error_fail",
    "alloc::alloc::handle_alloc_error",
    "std::panicking::begin_panic",
];

/// A set of general registers, by their numbers.
type Registers = u16;

/// rbx, rsp, rbp and r12 to r15, which a destructor finds as they were before the panic.
const SAVED: Registers = 0b1111_0000_0011_1000;

pub fn starts_a_panic(piece: &Piece) -> bool {
    piece.kind == Kind::Code && PANICS.iter().any(|start| piece.name.starts_with(start))
}

pub fn cut(program: &mut Program) {
    let pieces = &mut program.pieces;
    let indices = 0..pieces.len();
    let mut panics: HashSet<_> = indices.filter(|&at| starts_a_panic(&pieces[at])).collect();
    let functions: Vec<_> = (0..pieces.len())
        .filter(|&index| pieces[index].kind == Kind::Code)
        .map(|index| (index, steps(&pieces[index], pieces)))
        .collect();
    loop {
        let known = panics.len();
        for (index, steps) in &functions {
            // A piece without a name may hold several functions.
            if !pieces[*index].name.is_empty() && doomed(steps, &panics).contains_key(&0) {
                panics.insert(*index);
            }
        }
        if panics.len() == known {
            break;
        }
    }
    for (index, steps) in &functions {
        let (piece, doomed) = (&mut pieces[*index], doomed(steps, &panics));
        for step in steps {
            let is_only_for_the_message = |lasting: &Registers| match step.address {
                Some(Address::Formatter) => true,
                Some(Address::Constant) => lasting & step.writes == 0,
                None => false,
            };
            if doomed
                .get(&step.bytes.end)
                .is_some_and(is_only_for_the_message)
            {
                piece.links.retain(|offset, _| !step.bytes.contains(offset));
            }
        }
    }
    let stand_in = program.panic;
    program.redirect(|target| panics.contains(&target).then_some(stand_in));
}

/// One instruction.
struct Step {
    bytes: Range<usize>,
    /// What it takes the address of, if that is all it does.
    address: Option<Address>,
    reads: Registers,
    writes: Registers,
    writes_memory: bool,
    then: Then,
}

impl Step {
    /// The registers before this step whose values get into memory, or into those `after` it.
    fn sources_of(&self, after: Registers) -> Registers {
        if self.writes_memory || after & self.writes != 0 {
            return after & !self.writes | self.reads;
        }
        after
    }
}

enum Address {
    /// A `fmt` method. A message lists these on the stack.
    Formatter,
    /// Anything else that never changes.
    Constant,
}

/// Where control goes after an instruction.
enum Then {
    Next,
    NextOr(usize),
    Offset(usize),
    Piece(usize),
    Unknown,
}

fn steps(function: &Piece, pieces: &[Piece]) -> Vec<Step> {
    let instructions = Decoder::new(64, &function.bytes, DecoderOptions::NONE).into_iter();
    let mut factory = InstructionInfoFactory::new();
    let step = |instruction: iced_x86::Instruction| {
        use FlowControl::*;
        let bytes = instruction.ip() as usize..instruction.next_ip() as usize;
        let target = function.links.range(bytes.clone()).next();
        let offset = instruction.near_branch_target() as usize;
        let is_lea = instruction.mnemonic() == Mnemonic::Lea;
        let is_indexed = instruction.memory_index() != Register::None;
        let then = match (instruction.flow_control(), target) {
            // It may read a table or fill a buffer, which is more than preparing a message.
            (Next, _) if is_indexed && !is_lea => Then::Unknown,
            (Next, _) => Then::Next,
            (ConditionalBranch, None) => Then::NextOr(offset),
            (UnconditionalBranch, None) => Then::Offset(offset),
            (Call | UnconditionalBranch, Some((_, link))) => Then::Piece(link.target),
            (IndirectCall | IndirectBranch, Some((_, link)))
                if pieces[link.target].kind == Kind::Pointer =>
            {
                Then::Piece(pieces[link.target].links[&0].target)
            }
            _ => Then::Unknown,
        };
        let piece = target.filter(|_| is_lea).map(|(_, it)| &pieces[it.target]);
        let address = piece.and_then(|piece| match piece.kind {
            Kind::Code if piece.name.ends_with("::fmt") => Some(Address::Formatter),
            Kind::Code | Kind::Constant | Kind::Table => Some(Address::Constant),
            _ => None,
        });
        let info = factory.info(&instruction);
        let registers_unless = |access| {
            let used = info.used_registers().iter();
            let used = used.filter(|it| it.access() != access && it.register().is_gpr());
            used.fold(0, |set, it| {
                set | 1 << it.register().full_register().number()
            })
        };
        Step {
            bytes,
            address,
            reads: registers_unless(OpAccess::Write),
            writes: registers_unless(OpAccess::Read),
            writes_memory: info
                .used_memory()
                .iter()
                .any(|it| it.access() != OpAccess::Read),
            then,
        }
    };
    instructions.map(step).collect()
}

/// The offsets from which every path leads to a panic, with no loop and no other call on the way.
/// With each come the registers whose values a destructor may yet see.
fn doomed(steps: &[Step], panics: &HashSet<usize>) -> HashMap<usize, Registers> {
    let mut doomed = HashMap::new();
    loop {
        let known = doomed.len();
        for step in steps.iter().rev() {
            let at = |offset| doomed.get(&offset).copied();
            let lasting = match step.then {
                Then::Next => at(step.bytes.end).map(|after| step.sources_of(after)),
                Then::NextOr(offset) => at(step.bytes.end).zip(at(offset)).map(|(a, b)| a | b),
                Then::Offset(offset) => at(offset),
                Then::Piece(index) => panics.contains(&index).then_some(SAVED),
                Then::Unknown => None,
            };
            doomed.extend(lasting.map(|lasting| (step.bytes.start, lasting)));
        }
        if doomed.len() == known {
            return doomed;
        }
    }
}
