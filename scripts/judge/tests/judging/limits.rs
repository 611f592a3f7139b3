//! Verdicts on time, memory, output and crashes.

use crate::fixture::Fixture;

#[test]
fn large_input_output_and_stderr_do_not_deadlock() {
    let fixture = Fixture::puppet("time-limit = 20");
    let large = "123456789 123456789\n".repeat(200_000);
    fixture.case("AC-echo", format!("echo\n{large}"), &large);
    fixture.case("AC-unread", format!("say 1\nexit 0\n{large}"), "1");
    fixture.case("AC-stderr", "flood-stderr 20\nlog the end\nsay 1", "1");
    let cases = fixture.expect_named_verdicts();
    let stderr = cases.text("AC-stderr", "stderr");
    assert!(stderr.ends_with("x\nthe end") && stderr.len() < 100);
}

#[test]
fn late_runs_are_tle_whatever_they_print() {
    let fixture = Fixture::puppet("time-limit = 0.4");
    fixture.case("TLE-15-percent-over", "spin 460\nsay 1", "1");
    fixture.case("TLE-15-percent-over-asleep", "sleep 460\nsay 1", "1");
    fixture.case("TLE-late-and-wrong", "say 2\nspin 460", "1");
    fixture.case("TLE-late-crash", "spin 460\nabort", "1");
    fixture.case("TLE-sleeps-for-ever", "say 1\nsleep 999999999", "1");
    fixture.case("TLE-spins-for-ever", "spin 999999999", "1");
    fixture.case("TLE-threads", "spin-threads 999999999", "1");
    let cases = fixture.expect_named_verdicts();
    assert!(
        cases
            .text("TLE-sleeps-for-ever", "message")
            .contains("asleep")
    );
    fixture.write("slow/1.in", "sleep 460");
    fixture.write("slow/1.out", "");
    fixture
        .judge("test --samples slow --time-limit 20")
        .expect(0, &["1 passed"]);
}

#[test]
fn the_time_shown_is_cpu_time() {
    let fixture = Fixture::puppet("time-limit = 20");
    fixture.case("AC-spins", "spin 400", "");
    fixture.case("AC-sleeps", "sleep 400", "");
    let cases = fixture.expect_named_verdicts();
    assert!(cases.number("AC-spins", "cpu_ms") > 200.0);
    assert!(cases.number("AC-sleeps", "cpu_ms") < 200.0);
}

#[test]
#[cfg(target_os = "linux")]
fn waiting_for_a_core_is_not_the_solutions_time() {
    let fixture = Fixture::puppet("time-limit = 1");
    let crowd = 16 * std::thread::available_parallelism().unwrap().get().min(4);
    (0..crowd).for_each(|case| fixture.case(&case.to_string(), "spin 100", ""));
    fixture
        .judge(&format!("test --jobs {crowd}"))
        .expect(0, &[" 0 failed"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_judge_that_is_held_up_does_not_make_the_solution_late() {
    // The solution stops the process that measures it, and ends. Its child lets that one go on.
    let source = r#"fn main() {
        unsafe extern "C" { safe fn kill(pid: u32, signal: i32) -> i32; safe fn fork() -> i32; }
        let parent = std::os::unix::process::parent_id();
        kill(parent, STOP);
        if fork() == 0 {
            std::thread::sleep(std::time::Duration::from_secs(1));
            kill(parent, CONT);
        }
    }"#;
    let source = source
        .replace("STOP", &libc::SIGSTOP.to_string())
        .replace("CONT", &libc::SIGCONT.to_string());
    let fixture = Fixture::empty();
    fixture.problem("p", &source, "time-limit = 0.5\noverflow = 'wrap'");
    fixture.case("AC-quick", "", "");
    fixture.expect_named_verdicts();
}

#[test]
fn memory_is_what_the_solution_touches() {
    let fixture = Fixture::puppet("time-limit = 20\nmemory-limit = 64");
    fixture.case("AC-under", "hold 40", "");
    fixture.case("AC-untouched", "reserve 500", "");
    fixture.case("MLE-over", "hold 70", "");
    fixture.case("MLE-endless", "leak", "");
    fixture.case("MLE-refused", "reserve 1000000000000", "");
    let cases = fixture.expect_named_verdicts();
    assert!((40.0..50.0).contains(&cases.number("AC-under", "memory_mb")));
    fixture
        .judge("test --memory-limit 20")
        .expect(1, &["1 passed, 4 failed"]);
}

#[test]
#[cfg(any(windows, all(target_os = "linux", target_env = "gnu")))]
fn on_codeforces_allocated_memory_counts_but_an_unused_stack_does_not() {
    let work =
        "let size: usize = std::io::read_to_string(std::io::stdin()).unwrap().parse().unwrap();
        if size == 0 { std::process::abort() }
        std::hint::black_box([(); 4].map(|()| vec![0_u8; size << 18]));";
    let fixture = Fixture::empty();
    fixture.case("AC-under", "40", "");
    fixture.case("MLE-untouched", "100", "");
    fixture.case("RE-aborts", "0", "");
    let settings = "time-limit = 20\nmemory-limit = 64\noverflow = 'wrap'";
    let in_thread = |stack| {
        format!(
            "std::thread::Builder::new().stack_size({stack} << 20).spawn(|| {{ {work} }}).unwrap().join().unwrap()"
        )
    };
    for main in [work.into(), in_thread(40), in_thread(256)] {
        fixture.problem("p", &format!("fn main() {{ {main} }}"), settings);
        fixture.set_judge("codeforces");
        fixture.expect_named_verdicts();
    }
    let array = "static mut A: [u8; 1 << 27] = [0; 1 << 27];
        fn main() { std::hint::black_box(&raw mut A); }";
    fixture.write("crates/p/src/main.rs", array);
    let judged = fixture.judge("test --case AC-under");
    judged.expect(1, &["MLE ", "allocated but not used"]);
}

#[test]
fn a_case_sees_no_file_of_another() {
    let fixture = Fixture::empty();
    let source = r#"fn main() {
        for path in ["memo".into(), "../above".into(), std::env::temp_dir().join("memo-of-a-case")] {
            std::fs::File::create_new(path).unwrap();
        }
    }"#;
    fixture.problem("p", source, "time-limit = 20");
    fixture.case("1", "", "");
    fixture.case("2", "", "");
    let judged = fixture.judge("test --jobs 1");
    judged.expect(0, &["p/1\nAC ", "p/2\n2 passed"]);
}

#[test]
fn the_judges_own_memory_is_not_counted() {
    let fixture = Fixture::puppet("time-limit = 20\nmemory-limit = 16");
    // Comparing the first case takes the judge far past the limit before the second starts.
    fixture.case("1", "flood 40", "x\n".repeat(20 << 20));
    fixture.case("2", "say 1", "1");
    fixture.judge("test --jobs 1").expect(0, &["2 passed"]);
}

#[test]
fn the_stack_is_as_large_as_the_memory_limit() {
    let fixture = Fixture::puppet("time-limit = 20\nmemory-limit = 128");
    fixture.case("AC-deep", "recurse 48", "");
    assert!(
        fixture
            .expect_named_verdicts()
            .number("AC-deep", "memory_mb")
            > 48.0
    );
}

#[test]
fn output_is_limited() {
    let fixture = Fixture::puppet("time-limit = 20\noutput-limit = 1");
    let full = "x\n".repeat(1 << 19);
    fixture.case("AC-at-the-limit", "flood 1", &full);
    fixture.case("OLE-one-more", "flood 1\nsay", &full);
    fixture.case("OLE-endless", "flood 999999999", "");
    fixture.expect_named_verdicts();
}

#[test]
fn a_crash_is_named_even_after_the_right_answer() {
    let fixture = Fixture::puppet("time-limit = 20");
    fixture.case("RE-status", "say 1\nexit 7", "1");
    fixture.case("RE-panic", "panic oh \x1b[31mno", "");
    fixture.case("RE-signal", "abort", "");
    fixture.case("FAIL-disk", "panic No space left on device", "");
    let cases = fixture.expect_named_verdicts();
    assert_eq!(cases.text("RE-status", "message"), "exited with status 7");
    assert!(
        cases
            .text("RE-panic", "stderr")
            .contains(r"oh \u{1b}[31mno")
    );
    let abort = if cfg!(windows) {
        "status 0x"
    } else {
        "SIGABRT"
    };
    assert!(cases.text("RE-signal", "message").contains(abort));
}

#[test]
fn a_backtrace_does_not_hide_the_panics_message() {
    let fixture = Fixture::puppet("time-limit = 20");
    let frames = "log     7: frame\n".repeat(30);
    let orders = format!("log it broke\nlog stack backtrace:\n{frames}exit 101");
    fixture.case("1", orders, "");
    let shown = ["it broke", "stack backtrace:", "frame", "and 20 more"];
    fixture.judge("test").expect(1, &shown);
}
