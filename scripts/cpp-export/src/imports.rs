//! What an export may call outside itself.

use anyhow::{Result, bail, ensure};

use crate::program::{Kind, Program};

/// The functions, separated by whitespace, that an export may call. All were in glibc's libc and
/// libm, or in libgcc, by 2015. None opens a file, starts a process or maps memory, except that
/// `syscall` could: std needs it for the futex in `Mutex` and `OnceLock`.
pub const ALLOWED_IMPORTS: &str = "
    malloc calloc realloc posix_memalign free
    memcpy memmove memset memcmp bcmp memchr memrchr strlen strtod strtof snprintf
    read write writev close getchar getchar_unlocked putchar putchar_unlocked
    exit _exit abort perror __cxa_atexit __errno_location __xpg_strerror_r
    clock_gettime nanosleep clock_nanosleep getenv getpid pause syscall

    floor ceil trunc round rint fmod fma fdim fmin fmax hypot pow ldexp
    exp exp2 expm1 log log2 log10 log1p
    sin cos sincos tan asin acos atan atan2 sinh cosh tanh asinh acosh
    floorf ceilf truncf roundf rintf fmodf fmaf fdimf fminf fmaxf hypotf powf ldexpf
    expf exp2f expm1f logf log2f log10f log1pf
    sinf cosf sincosf tanf asinf acosf atanf atan2f sinhf coshf tanhf asinhf acoshf

    __register_frame __gcc_personality_v0 _Unwind_ForcedUnwind _Unwind_Resume
    __divti3 __modti3 __udivti3 __umodti3 __powidf2 __powisf2
    __floattidf __floattisf __floatuntidf __floatuntisf
    __fixdfti __fixsfti __fixunsdfti __fixunssfti
";

/// How the names of some other functions begin, and what a call to one means.
const REASONS: [(&str, &str); 6] = [
    ("pthread_create", "starts a thread"),
    ("export_catch_unwind", "catches a panic"),
    ("posix_spawn", "starts a process"),
    ("fork", "starts a process"),
    ("socket", "uses the network"),
    ("open", "opens a file"),
];

pub fn check(program: &Program, order: &[usize]) -> Result<()> {
    let is_allowed = |name| ALLOWED_IMPORTS.split_whitespace().any(|it| it == name);
    let pieces = order.iter().map(|&index| &program.pieces[index]);
    let imports = pieces.filter(|piece| piece.kind == Kind::Import);
    let names = imports.map(|piece| piece.name.as_str());
    let mut refused: Vec<_> = names.filter(|&name| !is_allowed(name)).collect();
    refused.sort_unstable();
    let is_called = |start| refused.iter().any(|name| name.starts_with(start));
    if let Some((_, reason)) = REASONS.iter().find(|(start, _)| is_called(start)) {
        bail!("the program {reason}, which an export cannot do");
    }
    ensure!(
        refused.is_empty(),
        "the program calls the system in a way that a judge may lack or forbid: it needs {}",
        refused.join(", ")
    );
    Ok(())
}
