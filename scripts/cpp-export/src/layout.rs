//! Places the pieces in the four sections of the exported program, and links them.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Result, ensure};

use crate::program::{Form, Kind, Program};

/// The most code and data, not counting statics that start as zeros. The assembler decodes it
/// byte by byte, so more would make the judge's build slow.
const MAX_BYTES: usize = 256 << 10;

/// The most of those zeros: code reaches them by 32-bit offsets.
const MAX_ZEROS: usize = 2000 << 20;

/// The size of the `jmp` that stands for an import, at the start of the code.
pub const JUMP_BYTES: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Text,
    Data,
    ThreadLocal,
    Zeros,
}

/// An address that only the judge's linker knows.
pub struct Address {
    pub form: Form,
    pub section: Section,
    pub offset: i64,
}

#[derive(Default)]
pub struct Contents {
    pub align: usize,
    pub size: usize,
    /// Empty for [`Section::Zeros`].
    pub bytes: Vec<u8>,
    /// By the offset of the bytes that each replaces.
    pub addresses: BTreeMap<usize, Address>,
}

pub struct Image {
    pub imports: Vec<String>,
    /// The offset of `main` in the text.
    pub main: usize,
    /// By [`Section`].
    pub sections: [Contents; 4],
}

pub fn lay_out(program: &Program, order: &[usize]) -> Result<Image> {
    let mut order = order.to_vec();
    order.sort_by_key(|&index| program.pieces[index].kind as u8);
    let mut sections: [Contents; 4] = Default::default();
    let mut places = HashMap::new();
    let mut imports = Vec::new();
    for &index in &order {
        let piece = &program.pieces[index];
        let section = match piece.kind {
            Kind::Import | Kind::Code | Kind::Constant | Kind::Frame => Section::Text,
            Kind::Pointer | Kind::Table | Kind::Variable => Section::Data,
            Kind::ThreadLocal => Section::ThreadLocal,
            Kind::Zeros => Section::Zeros,
        };
        let (align, size) = match piece.kind {
            Kind::Import => (1, JUMP_BYTES),
            _ => (piece.align, piece.size),
        };
        imports.extend((piece.kind == Kind::Import).then(|| piece.name.clone()));
        let contents = &mut sections[section as usize];
        let start = contents.size.next_multiple_of(align);
        places.insert(index, (section, start));
        contents.size = start + size;
        contents.align = contents.align.max(align);
    }
    // The frames come last in the text, and a length of zero ends their list.
    sections[Section::Text as usize].size += 4;

    let [written @ .., zeros] = &mut sections;
    let bytes: usize = written.iter().map(|contents| contents.size).sum();
    ensure!(
        bytes <= MAX_BYTES,
        "the program has {bytes} bytes of code and data, and an export holds {MAX_BYTES}: \
         fill large tables at run time"
    );
    ensure!(
        zeros.size <= MAX_ZEROS,
        "the program has {} bytes of statics, and an export holds {MAX_ZEROS}",
        zeros.size
    );
    for contents in written {
        contents.bytes = vec![0; contents.size];
    }

    for index in order {
        let piece = &program.pieces[index];
        let (home, start) = places[&index];
        let contents = &mut sections[home as usize];
        let mut write = |at: usize, bytes: &[u8]| {
            contents.bytes[at..][..bytes.len()].copy_from_slice(bytes);
        };
        if home != Section::Zeros {
            write(start, &piece.bytes);
        }
        for (at, link) in &piece.links {
            let (at, form) = (start + at, link.form);
            let (section, target) = places[&link.target];
            let offset = target as i64 + link.addend;
            let distance = (offset - at as i64) as i32;
            match form {
                Form::Relative if section == home => write(at, &distance.to_le_bytes()),
                Form::Backward => write(at, &(-distance).to_le_bytes()),
                _ => {
                    let address = Address {
                        form,
                        section,
                        offset,
                    };
                    contents.addresses.insert(at, address);
                }
            }
        }
    }
    Ok(Image {
        imports,
        main: places[&program.main].1,
        sections,
    })
}
