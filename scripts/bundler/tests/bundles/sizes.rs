//! The room that this workspace's own solutions take.

use cargo_metadata::MetadataCommand;
use judge_bundler::{Layout, Target, pasted_size};

use crate::fixture::{EDITIONS, Fixture, bundle, target};

#[test]
fn a_solution_without_simd_fits_codeforces_with_room_to_spare() {
    let metadata = MetadataCommand::new().exec().unwrap();
    let mut packages = metadata.packages.iter();
    let problem = packages.find(|it| *it.name == "removal-game").unwrap();
    let target = Target {
        without: ["judge-io/simd".into()].into(),
        ..target(&EDITIONS[2..3])
    };
    let file = bundle(&metadata, problem, &target, &Fixture::empty())
        .unwrap()
        .file(Layout::Indented);
    assert!(pasted_size(&file.text) < 46_000, "{:?}", file.sizes);
}
