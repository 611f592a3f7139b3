//! All that goes to standard output arrives, in the order of the program.
//!
//! The programs are small enough for Miri, which runs one with `-- --be NAME`.

use crate::{named, program, Named, Status};
use judge_io::{print, println, stdout, Show, Writer};
use std::cell::RefCell;
use std::fmt::{self, Display, Formatter};
use std::process::{self, Stdio};
use std::sync::{mpsc, Barrier, LazyLock, Mutex};
use std::{io, mem, thread};

pub const PROGRAMS: Named = named![
    exit_with_a_held_writer,
    exit_from_another_thread,
    exit_within_a_call,
    static_writer,
    leaked_writer,
    print_as_threads_end,
    thread_that_outlives_main,
    panic_in_a_thread,
    thread_local_writer,
    writers_and_macros,
    relay,
    reentry,
    literals,
    exit_within_a_join,
    long_calls,
    drop_before_std,
    chorus,
    own_sink_and_ignored_failure,
];

pub const TESTS: Named = named![
    no_ending_loses_output,
    a_thread_local_writer_does_not_change_a_failure,
    writers_macros_and_threads_keep_program_order,
    a_value_or_iterator_may_itself_print,
    a_lone_literal_is_still_a_format_string,
    calls_longer_than_any_buffer_keep_their_place,
    a_dropped_writer_comes_before_std_s_println,
    threads_that_print_at_once_keep_whole_lines,
    an_own_sink_is_flushed_after_a_failure_elsewhere,
];

/// Enough lines to fill a batch several times.
const MANY: usize = if cfg!(miri) { 300 } else { 50_000 };

fn lines(count: usize) -> String {
    (0..count).map(|line| format!("{}\n", line)).collect()
}

fn exit_with_a_held_writer() {
    let mut output = stdout();
    output.line(0).line(1);
    println!("2");
    process::exit(0);
}

fn exit_from_another_thread() {
    let mut output = stdout();
    output.line(0).line(1).line(2);
    thread::spawn(|| process::exit(0)).join().unwrap()
}

fn exit_within_a_call() {
    struct Exit;
    impl Display for Exit {
        fn fmt(&self, _: &mut Formatter) -> fmt::Result {
            process::exit(0)
        }
    }
    print!("0\n1\n2\n{}", Exit);
}

fn exit_within_a_join() {
    let items = ["0\n1", "2\n", "lost"].iter().inspect(|&&item| {
        if item == "lost" {
            process::exit(0)
        }
    });
    stdout().join(items.filter(|_| true), "\n");
}

fn static_writer() {
    static OUTPUT: LazyLock<Mutex<Writer>> = LazyLock::new(|| Mutex::new(stdout()));
    for line in 0..3 {
        let write = move || _ = OUTPUT.lock().unwrap().line(line);
        thread::spawn(write).join().unwrap();
    }
}

fn leaked_writer() {
    let mut output = stdout();
    output.join(0..3, "\n");
    mem::forget(output);
}

fn print_as_threads_end() {
    struct Farewell(u8);
    impl Drop for Farewell {
        fn drop(&mut self) {
            println!("{}", self.0);
        }
    }
    thread_local!(static LAST: RefCell<Option<Farewell>> = const { RefCell::new(None) });
    LAST.set(Some(Farewell(2)));
    println!("0");
    thread::spawn(|| LAST.set(Some(Farewell(1))))
        .join()
        .unwrap();
}

fn thread_that_outlives_main() {
    let (done, wait) = mpsc::channel();
    thread::spawn(move || {
        let mut output = stdout();
        output.line(0).line(1).line(2);
        done.send(()).unwrap();
        loop {
            thread::park();
        }
    });
    wait.recv().unwrap();
}

fn panic_in_a_thread() {
    println!("0");
    let solve = || {
        println!("1\n2");
        panic!("the solution's own fault");
    };
    thread::spawn(solve).join().unwrap()
}

fn no_ending_loses_output() {
    for name in [
        "exit_with_a_held_writer",
        "exit_from_another_thread",
        "exit_within_a_call",
        "exit_within_a_join",
        "static_writer",
        "leaked_writer",
        "print_as_threads_end",
        "thread_that_outlives_main",
    ] {
        program(name).answers("", &lines(3));
    }
    let ending = program("panic_in_a_thread").run("", Stdio::piped());
    assert_eq!(
        (ending.status, ending.stdout),
        (Status::Other(101), lines(3))
    );
}

fn thread_local_writer() {
    thread_local!(static OUTPUT: RefCell<Writer> = RefCell::new(stdout()));
    let number: u8 = judge_io::stdin().read();
    OUTPUT.with_borrow_mut(|output| _ = output.line(number));
    let number: u8 = judge_io::stdin().read();
    OUTPUT.with_borrow_mut(|output| _ = output.line(number));
}

fn a_thread_local_writer_does_not_change_a_failure() {
    let echo = program("thread_local_writer");
    echo.answers("1 2", "1\n2\n");
    echo.fails_after("1 x", "1\n", r#"line 1: expected u8, found "x""#);
    #[cfg(target_os = "linux")]
    {
        let full = std::fs::File::create("/dev/full").unwrap();
        let ending = echo.run("1 2\n", full.into());
        assert_eq!(ending.status, Status::Failure);
        assert_eq!(ending.stderr.lines().count(), 1, "{}", ending.stderr);
    }
}

fn writers_and_macros() {
    let (mut first, mut second) = (stdout(), stdout());
    for line in 0..MANY {
        match line % 5 {
            0 => _ = first.line(line),
            1 => println!("{line}"),
            2 => writeln!(second, "{}", line).unwrap(),
            3 if line % 1000 == 3 => _ = stdout().line(line),
            _ => {
                print!("{}", line);
                println!();
            }
        }
    }
}

/// Main holds a writer, and threads with big stacks write between its lines.
fn relay() {
    let mut output = stdout();
    let step = MANY / 10;
    for start in (0..MANY).step_by(2 * step) {
        output
            .join(start..start + step - 1, "\n")
            .put(start + step - 1);
        let turn = move || {
            println!();
            stdout().join(start + step..start + 2 * step, "\n");
        };
        let builder = thread::Builder::new().stack_size(16 << 20);
        builder.spawn(turn).unwrap().join().unwrap();
        // After a flush, the next thread writes without the lock.
        if start == 4 * step {
            output.flush();
            thread::scope(|scope| _ = scope.spawn(|| _ = output.put("")));
        }
    }
}

fn writers_macros_and_threads_keep_program_order() {
    program("writers_and_macros").answers("", &lines(MANY));
    program("relay").answers("", &lines(MANY));
}

fn reentry() {
    struct Loud(u8);
    impl Display for Loud {
        fn fmt(&self, f: &mut Formatter) -> fmt::Result {
            f.write_str("(")?;
            print!("{}", self.0);
            stdout().put("!");
            f.write_str(")")
        }
    }
    println!("a{}b", Loud(1));
    let mut output = stdout();
    output.line((7, Show(Loud(2)), 8));
    output.join((1..4).inspect(|_| print!("+")), ", ");
}

fn a_value_or_iterator_may_itself_print() {
    program("reentry").answers("", "a(1!)b\n7 (2!) 8\n+1+, 2+, 3\n");
}

fn literals() {
    let name = "é";
    println!("plain");
    println!("{name:>2}");
    println!("}}");
    println!(r"{{\",);
    println!(concat!("a", 1));
    println!();
}

fn a_lone_literal_is_still_a_format_string() {
    program("literals").answers("", "plain\n é\n}\n{\\\na1\n\n");
}

fn long_calls() {
    let mut output = stdout();
    let numbers: Vec<_> = (0..4 * MANY).collect();
    output.line(1).line((&numbers, "x".repeat(20 * MANY), 2));
    println!("3");
}

fn calls_longer_than_any_buffer_keep_their_place() {
    let numbers = lines(4 * MANY).replace('\n', " ");
    let expected = format!("1\n{}{} 2\n3\n", numbers, "x".repeat(20 * MANY));
    program("long_calls").answers("", &expected);
}

fn drop_before_std() {
    stdout().line(0);
    std::println!("1");
    stdout().line(2);
}

fn a_dropped_writer_comes_before_std_s_println() {
    program("drop_before_std").answers("", &lines(3));
}

const VOICES: usize = 3;

fn chorus() {
    let start = Barrier::new(VOICES);
    let sing = |voice: usize| {
        let mut output = stdout();
        start.wait();
        for line in 0..MANY {
            match line % 2 {
                0 => _ = output.line((voice, "sings", line)),
                _ => println!("{} sings {}", voice, line),
            }
        }
        // With no flush, the last line below has to find this text.
        mem::forget(output);
    };
    thread::scope(|scope| (0..VOICES).for_each(|voice| _ = scope.spawn(move || sing(voice))));
    println!("done");
}

fn threads_that_print_at_once_keep_whole_lines() {
    let ending = program("chorus").run("", Stdio::piped());
    let mut counts = [0; VOICES];
    for line in ending.stdout.strip_suffix("done\n").unwrap().lines() {
        let voice: usize = line[..1].parse().unwrap();
        assert_eq!(line, format!("{} sings {}", voice, counts[voice]));
        counts[voice] += 1;
    }
    assert_eq!((ending.status, counts), (Status::Success, [MANY; VOICES]));
}

fn own_sink_and_ignored_failure() {
    let mut output = Writer::new(io::stdout());
    output.line(0);
    let _ = thread::spawn(|| judge_io::fail("no way")).join();
}

fn an_own_sink_is_flushed_after_a_failure_elsewhere() {
    program("own_sink_and_ignored_failure").fails_after("", "0\n", "no way");
}
