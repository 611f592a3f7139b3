//! Decides what stays: the solution, and whatever a token that stays could name.

mod members;
mod mentions;
mod needs;
mod prune;
mod shaker;
mod traits;
mod usage;

use self::members::Members;
pub use self::prune::prune;
use self::shaker::{Shaker, State};
pub use self::usage::Usage;
use crate::model::Program;
use crate::resolve::{HiddenImpl, Resolver};

pub fn shake(program: &mut Program, resolver: &mut Resolver, hidden: &[HiddenImpl]) -> Usage {
    let waiting = needs::of_items(program, resolver, hidden);
    let tokens = &program.tokens;
    let definitions =
        (0..tokens.len()).filter(|&at| tokens[at].in_definition && !tokens[at - 1].in_definition);
    let macro_names = definitions.map(|at| tokens[at - 2].name()).collect();
    let members = Members::new(tokens);
    let mut shaker = Shaker {
        program,
        resolver,
        waiting,
        usage: Usage::default(),
        state: State {
            members,
            macro_names,
            ..State::default()
        },
    };
    for id in 0..shaker.program.items.len() {
        if shaker.is_root(id) {
            for &space in shaker.spaces_of(&shaker.resolver.meaning(shaker.program, id)) {
                shaker.keep(id, space);
            }
        }
    }
    // The cheap steps run to their end before each of the dear ones.
    while shaker.read_code()
        || shaker.wake()
        || shaker.add_imports()
        || shaker.add_traits()
        || shaker.add_doubts()
    {}
    shaker.usage
}

impl Shaker<'_, '_> {
    fn read_code(&mut self) -> bool {
        if let Some(query) = self.state.unanswered.pop() {
            self.answer(&query);
        } else if let Some((item, module)) = self.state.unread.pop() {
            self.read(item, module);
        } else {
            return false;
        }
        true
    }
}
