//! The results of a test run, for people and for programs.

use std::time::Duration;

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::json;

use crate::judging::{CaseResult, Verdict, megabytes};
use crate::ui::terminal::{BAD, GOOD};

fn counts(results: &[CaseResult]) -> (usize, usize) {
    let passed = results.iter().filter(|result| result.passed()).count();
    (passed, results.len() - passed)
}

pub fn summary(results: &[CaseResult]) -> String {
    let (passed, failed) = counts(results);
    let style = if failed == 0 { GOOD } else { BAD };
    format!("{style}{passed} passed, {failed} failed{style:#}")
}

pub fn json(results: &[CaseResult]) -> String {
    let milliseconds = |time: Duration| time.as_micros() as f64 / 1e3;
    let cases = results.iter().map(|result| {
        json!({
            "problem": result.problem,
            "case": (!result.name.is_empty()).then_some(&result.name),
            "verdict": result.verdict.code(),
            "cpu_ms": result.usage.map(|usage| milliseconds(usage.cpu)),
            "wall_ms": result.usage.map(|usage| milliseconds(usage.wall)),
            "memory_mb": result.usage.map(|usage| megabytes(usage.memory)),
            "message": result.message,
            "stderr": result.stderr,
            "failed_check": result.failed_check,
        })
    });
    let (passed, failed) = counts(results);
    format!(
        "{:#}",
        json!({ "passed": passed, "failed": failed, "cases": Vec::from_iter(cases) })
    )
}

/// One suite a problem.
pub fn junit(results: &[CaseResult]) -> Result<String> {
    let mut report = Report::new("judge");
    for problem in results.chunk_by(|a, b| a.problem == b.problem) {
        let mut suite = TestSuite::new(&problem[0].problem);
        suite.add_test_cases(problem.iter().map(junit_case));
        report.add_test_suite(suite);
    }
    Ok(report.to_string()?)
}

fn junit_case(result: &CaseResult) -> TestCase {
    let mut status = match result.verdict {
        Verdict::Accepted => TestCaseStatus::success(),
        Verdict::CompileError | Verdict::Unjudged => {
            TestCaseStatus::non_success(NonSuccessKind::Error)
        }
        _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    let code = result.verdict.code();
    status
        .set_type(code)
        .set_message(code)
        .set_description(&result.message);
    let name = if result.name.is_empty() {
        &result.problem
    } else {
        &result.name
    };
    let mut case = TestCase::new(name, status);
    case.set_classname(&result.problem);
    case.time = result.usage.map(|usage| usage.cpu);
    if !result.stderr.is_empty() {
        case.set_system_err(&result.stderr);
    }
    case
}
