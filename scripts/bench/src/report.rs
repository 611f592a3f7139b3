//! The timings as Markdown tables.

use crate::measure::Timing;
use crate::suite::Suite;
use anyhow::{Context, Result};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

pub struct Table<'a> {
    pub suite: &'a Suite,
    pub rows: Vec<Timing>,
}

impl Table<'_> {
    /// How many times as fast as the baseline a contender is: the geometric mean of the rows.
    pub fn speed(&self, column: usize) -> f64 {
        let log = |row: &Timing| (row.seconds[self.suite.baseline] / row.seconds[column]).ln();
        (self.rows.iter().map(log).sum::<f64>() / self.rows.len() as f64).exp()
    }

    pub fn markdown(&self) -> String {
        let (contenders, baseline) = (&self.suite.contenders, self.suite.baseline);
        let line = |first: &str, size: &str, cell: &dyn Fn(usize) -> String, last: &str| {
            let cells: Vec<_> = (0..contenders.len()).map(cell).collect();
            format!("| {first} | {size} | {} | {last} |\n", cells.join(" | "))
        };
        let gain = format!("{} ÷ {}", contenders[baseline].name, contenders[0].name);
        let mut text = line(
            "Time in ms",
            "Input",
            &|column| contenders[column].name.into(),
            &gain,
        );
        text += &line("---", "--:", &|_| "--:".into(), "--:");
        for row in &self.rows {
            let time = |column: usize| rounded(row.seconds[column] * 1e3);
            let gain = times(row.seconds[baseline] / row.seconds[0]);
            text += &line(row.name, &size(row.input_bytes), &time, &gain);
        }
        let mean = format!(
            "Speed against {}, geometric mean",
            contenders[baseline].name
        );
        text + &line(&mean, "", &|column| times(self.speed(column)), "")
    }
}

/// To three significant digits, or all that come before the point.
pub fn rounded(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.log10().floor()) as usize)
}

pub fn times(ratio: f64) -> String {
    format!("{ratio:.*}×", if ratio < 100.0 { 1 } else { 0 })
}

fn size(bytes: usize) -> String {
    match bytes {
        0..1000 => format!("{bytes} B"),
        1000..1_000_000 => format!("{:.0} kB", bytes as f64 / 1e3),
        _ => format!("{:.0} MB", bytes as f64 / 1e6),
    }
}

pub fn hardware() -> String {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let cpus = system.cpus();
    let brand = cpus.first().map_or("unknown CPU", |cpu| cpu.brand().trim());
    let (arch, os, rustc) = (
        std::env::consts::ARCH,
        std::env::consts::OS,
        env!("RUSTC_VERSION"),
    );
    format!(
        "{brand}, {} logical cores, {arch} {os}, {rustc}",
        cpus.len()
    )
}

/// Puts `text` between the lines `<!-- bench:NAME -->` and `<!-- /bench -->`.
pub fn replace_marked(page: &mut String, name: &str, text: &str) -> Result<()> {
    let (opening, closing) = (format!("<!-- bench:{name} -->"), "<!-- /bench -->");
    let missing = || format!("the page lacks {opening} with a {closing} after it");
    let start = page.find(&opening).with_context(missing)? + opening.len();
    let length = page[start..].find("<!--").with_context(missing)?;
    anyhow::ensure!(page[start + length..].starts_with(closing), missing());
    page.replace_range(start..start + length, &format!("\n\n{text}\n"));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::replace_marked;

    #[test]
    fn only_the_marked_text_is_replaced() {
        let mut page = "a\n<!-- bench:x -->\nold\n<!-- /bench -->\nb".to_string();
        replace_marked(&mut page, "x", "new\n").unwrap();
        assert_eq!(page, "a\n<!-- bench:x -->\n\nnew\n\n<!-- /bench -->\nb");
    }

    #[test]
    fn a_missing_marker_costs_no_prose() {
        let mut page = "<!-- bench:x -->prose<!-- bench:y --><!-- /bench -->".to_string();
        assert!(replace_marked(&mut page, "x", "").is_err());
        assert!(replace_marked(&mut page, "z", "").is_err());
    }
}
