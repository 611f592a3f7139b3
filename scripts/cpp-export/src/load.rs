//! Reads the pieces of a program from an object file.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, bail, ensure};
use object::read::elf::{ElfFile64, ElfSection64, SectionHeader};
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol, Relocation, elf};
use object::{RelocationFlags, RelocationTarget, SectionIndex, SectionKind, SymbolKind};

use crate::panics;
use crate::program::{Form, Kind, Link, Piece, Program};

/// Loads what `main` can reach, stopping where a panic starts, with the substitutes in place.
pub fn load(object: &[u8]) -> Result<Program> {
    let mut loader = Loader::new(object)?;
    let main = loader.named("main")?;
    let panic = loader.named("export_panic")?;
    let substitutes = loader.named("export_substitutes")?;
    let first_frame = loader.named("export_first_frame")?;
    let mut pieces = Vec::new();
    while let Some(source) = loader.sources.get(pieces.len()).cloned() {
        pieces.push(loader.piece(source)?);
    }
    pieces[first_frame].kind = Kind::Frame;
    let functions = Vec::from_iter(pieces[substitutes].links.values().map(|link| link.target));
    let mut program = Program {
        pieces,
        main,
        panic,
        first_frame,
    };
    program.redirect(|target| Some(functions.chunks(2).find(|pair| pair[0] == target)?[1]));
    Ok(program)
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Source {
    /// A whole section, or the entry at this offset of a pool of constants.
    Section(SectionIndex, usize),
    /// The record at this offset of `.eh_frame`.
    Frame(usize),
    Import(String),
    /// The address of this offset in this piece.
    Pointer(usize, i64),
}

type Section<'a, 'b> = ElfSection64<'a, 'b, LittleEndian>;

struct Loader<'a> {
    file: ElfFile64<'a, LittleEndian>,
    /// `None` for a section with several functions or variables.
    names: HashMap<SectionIndex, Option<&'a str>>,
    frame_bytes: &'a [u8],
    frame_relocations: BTreeMap<u64, Relocation>,
    /// The offset of each function's record in `frame_bytes`.
    frames: HashMap<SectionIndex, usize>,
    /// Where each piece comes from, including those that are yet to be read.
    sources: Vec<Source>,
    indices: HashMap<Source, usize>,
}

impl<'a> Loader<'a> {
    fn new(object: &'a [u8]) -> Result<Self> {
        let file = ElfFile64::parse(object)?;
        for section in file.sections() {
            // std's own has a priority after its name, and only saves the command line.
            let name = section.name()?;
            ensure!(
                ![".init_array", ".fini_array", ".ctors", ".dtors"].contains(&name),
                "the program has code in `{name}`, and an export runs nothing outside `main`"
            );
        }
        let mut names = HashMap::new();
        for symbol in file.symbols() {
            let name = symbol.name()?;
            let is_name = symbol.kind() != SymbolKind::Section && !name.starts_with(".L");
            if let Some(section) = symbol.section_index().filter(|_| is_name) {
                // Equal functions are merged into one with several names. Any of them will do.
                let first = names.entry(section).or_insert(Some(name));
                *first = first.filter(|_| symbol.address() == 0);
            }
        }
        let section = file.section_by_name(".eh_frame");
        let section = section.context("rustc left out `.eh_frame`")?;
        let frame_bytes = section.data()?;
        let frame_relocations: BTreeMap<_, _> = section.relocations().collect();
        let (mut frames, mut start) = (HashMap::new(), 0);
        while start < frame_bytes.len() {
            // A record starts with its length, the way to its common part, and its function.
            let function = frame_relocations.get(&(start as u64 + 8));
            if let Some(RelocationTarget::Symbol(symbol)) = function.map(Relocation::target) {
                let section = file.symbol_by_index(symbol)?.section_index();
                frames.extend(section.map(|section| (section, start)));
            }
            start += 4 + word(frame_bytes, start);
        }
        Ok(Self {
            file,
            names,
            frame_bytes,
            frame_relocations,
            frames,
            sources: Vec::new(),
            indices: HashMap::new(),
        })
    }

    fn index(&mut self, source: Source) -> usize {
        *self.indices.entry(source).or_insert_with_key(|source| {
            self.sources.push(source.clone());
            self.sources.len() - 1
        })
    }

    fn named(&mut self, name: &str) -> Result<usize> {
        let symbol = self.file.symbol_by_name(name);
        let section = symbol.and_then(|symbol| symbol.section_index());
        let section = section.with_context(|| format!("rustc left out `{name}`"))?;
        Ok(self.index(Source::Section(section, 0)))
    }

    fn piece(&mut self, source: Source) -> Result<Piece> {
        let empty = |name, kind, size| Piece {
            name,
            kind,
            align: 8,
            size,
            bytes: Vec::new(),
            links: BTreeMap::new(),
            frame: None,
        };
        Ok(match source {
            Source::Section(section, start) => self.section(section, start)?,
            Source::Frame(start) => self.frame(start)?,
            Source::Import(name) => empty(name, Kind::Import, 0),
            Source::Pointer(target, addend) => {
                let form = Form::Absolute;
                let mut piece = empty(String::new(), Kind::Pointer, 8);
                let link = Link {
                    form,
                    target,
                    addend,
                };
                piece.links.insert(0, link);
                piece
            }
        })
    }

    fn frame(&mut self, start: usize) -> Result<Piece> {
        let size = 4 + word(self.frame_bytes, start);
        let mut links = BTreeMap::new();
        for at in 0..size {
            if let Some(relocation) = self.frame_relocations.remove(&((start + at) as u64)) {
                links.insert(at, self.link(&relocation)?);
            }
        }
        if let back @ 1.. = word(self.frame_bytes, start + 4) {
            let link = Link {
                form: Form::Backward,
                target: self.index(Source::Frame(start + 4 - back)),
                addend: 0,
            };
            links.insert(4, link);
        }
        Ok(Piece {
            name: String::new(),
            kind: Kind::Frame,
            align: 4,
            size,
            bytes: self.frame_bytes[start..][..size].into(),
            links,
            frame: None,
        })
    }

    fn section(&mut self, index: SectionIndex, start: usize) -> Result<Piece> {
        let section = self.file.section_by_index(index)?;
        let name = match self.names.get(&index) {
            Some(Some(name)) => format!("{:#}", rustc_demangle::demangle(name)),
            _ => String::new(),
        };
        let kind = match section.kind() {
            SectionKind::Text => Kind::Code,
            SectionKind::ReadOnlyData | SectionKind::ReadOnlyString => Kind::Constant,
            SectionKind::Data if section.name()?.starts_with(".data.rel.ro") => Kind::Table,
            SectionKind::Data => Kind::Variable,
            SectionKind::UninitializedData => Kind::Zeros,
            SectionKind::Tls | SectionKind::UninitializedTls => Kind::ThreadLocal,
            _ => bail!("an export cannot hold the section `{}`", section.name()?),
        };
        let rest = section.data()?.get(start..).unwrap_or_default();
        let size = match pool_unit(&section) {
            None => section.size() as usize,
            Some(unit) if section.kind() == SectionKind::ReadOnlyString => {
                let is_text = |unit: &&[u8]| unit.iter().any(|&byte| byte != 0);
                (rest.chunks(unit).take_while(is_text).count() + 1) * unit
            }
            Some(unit) => unit,
        };
        let mut piece = Piece {
            name,
            kind,
            align: section.align().max(1) as usize,
            size,
            bytes: rest.iter().copied().take(size).collect(),
            links: BTreeMap::new(),
            frame: None,
        };
        if !panics::starts_a_panic(&piece) {
            for (offset, relocation) in section.relocations().collect::<Vec<_>>() {
                let link = self.link(&relocation);
                let link = link.with_context(|| format!("cannot export `{}`", piece.name))?;
                piece.links.insert(offset as usize, link);
            }
            let frame = self.frames.get(&index).copied();
            piece.frame = frame.map(|start| self.index(Source::Frame(start)));
        }
        Ok(piece)
    }

    fn link(&mut self, relocation: &Relocation) -> Result<Link> {
        let (RelocationTarget::Symbol(symbol), RelocationFlags::Elf { r_type }) =
            (relocation.target(), relocation.flags())
        else {
            bail!("a relocation has no symbol");
        };
        let symbol = self.file.symbol_by_index(symbol)?;
        let (mut offset, mut addend) = (symbol.address() as i64, relocation.addend());
        let source = match symbol.section_index() {
            // C's routine runs the same cleanups as Rust's, and the judge has it.
            _ if symbol.name()? == "rust_eh_personality" => {
                Source::Import("__gcc_personality_v0".into())
            }
            None => Source::Import(symbol.name()?.into()),
            Some(index) if pool_unit(&self.file.section_by_index(index)?).is_some() => {
                if symbol.kind() == SymbolKind::Section {
                    offset += std::mem::take(&mut addend);
                }
                Source::Section(index, std::mem::take(&mut offset).try_into()?)
            }
            Some(index) => Source::Section(index, 0),
        };
        let mut target = self.index(source);
        let form = match r_type {
            elf::R_X86_64_PC32 | elf::R_X86_64_PLT32 => Form::Relative,
            elf::R_X86_64_64 => Form::Absolute,
            elf::R_X86_64_TPOFF32 => Form::ThreadLocal,
            elf::R_X86_64_GOTPCREL | elf::R_X86_64_GOTPCRELX | elf::R_X86_64_REX_GOTPCRELX => {
                target = self.index(Source::Pointer(target, std::mem::take(&mut offset)));
                Form::Relative
            }
            _ => bail!("it has a relocation of type {r_type}"),
        };
        Ok(Link {
            form,
            target,
            addend: offset + addend,
        })
    }
}

fn word(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(std::array::from_fn(|index| bytes[at + index])) as usize
}

/// The size of an entry, or of a character, if the section is a pool of unrelated constants.
fn pool_unit(section: &Section) -> Option<usize> {
    let header = section.elf_section_header();
    let is_pool = header.sh_flags(LittleEndian).contains(elf::SHF_MERGE);
    is_pool.then(|| header.sh_entsize(LittleEndian) as usize)
}
