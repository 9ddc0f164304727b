//! Running a long script on three threads: one parses, one has the board, and one prints.

use std::io::{self, ErrorKind, Read, Write};
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
use std::thread::{self, Builder};

use super::batch::Batch;
use super::session::{Answers, Session};
use super::source::Source;
use super::stream::run_while;
use super::{Diagnostic, StreamError};

/// Half of what a pipe holds. So much at once comes from no dialogue.
const LONG_BATCH_BYTES: usize = 1 << 15;
/// How far one thread may get ahead of the next. That bounds the memory of unwritten lists.
const BATCHES_AHEAD: usize = 1;
const ANSWERS_AHEAD: usize = 2;

/// As [`run`](super::run), for a program that ends afterwards: the board is not freed, and a thread
/// may be left waiting for input.
pub(crate) fn run_on_threads<R: Read + Send + 'static>(
    input: R,
    mut output: impl Write + Send,
    mut reject: impl FnMut(Diagnostic) + Send,
    may_use_threads: impl FnOnce() -> bool,
) -> Result<(), StreamError> {
    let mut write = |answers: Answers| answers.write(&mut output, &mut reject);
    let mut session = std::mem::ManuallyDrop::new(Session::default());
    let mut source = Source::new(input);
    // Threads would only delay a short script, or a dialogue.
    let is_short = |batch: &Batch| batch.text.len() < LONG_BATCH_BYTES;
    run_while(&mut source, &mut session, &mut write, is_short)?;
    if session.is_finished || source.has_ended {
        return Ok(());
    }
    let started = if may_use_threads() {
        Parser::start(source)
    } else {
        Err(source)
    };
    let parser = match started {
        Ok(parser) => parser,
        Err(mut source) => return run_while(&mut source, &mut session, &mut write, |_| true),
    };
    thread::scope(|scope| {
        let (unwritten, to_write) = sync_channel(ANSWERS_AHEAD);
        let (hand_over, handed_over) = channel();
        let interrupter = parser.parsed.clone();
        let printer = Builder::new().spawn_scoped(scope, move || {
            let Ok(write) = handed_over.recv() else {
                return Ok(());
            };
            let printed: io::Result<()> = to_write.into_iter().try_for_each(write);
            // After a failure, the board's thread may be waiting for input that never comes.
            let _ = interrupter.send(Ok(None));
            printed
        });
        let Ok(printer) = printer else {
            return parser.feed(&mut session, &mut write);
        };
        hand_over.send(write).expect("the printer waits for it");
        // The printer goes away only with an error of its own, which takes this one's place.
        let mut deliver = |answers| unwritten.send(answers).or(Err(ErrorKind::Other.into()));
        let result = parser.feed(&mut session, &mut deliver);
        drop(unwritten);
        let printed = printer.join().expect("the printer does not panic");
        printed.map_err(StreamError::Write).and(result)
    })
}

/// `None` ends the script.
type Parsed = io::Result<Option<Batch>>;

/// The near end of the thread that reads and parses.
struct Parser {
    parsed: SyncSender<Parsed>,
    batches: Receiver<Parsed>,
    spent: Sender<Batch>,
}

impl Parser {
    /// Gives the source back if there is no thread to be had.
    fn start<R: Read + Send + 'static>(source: Source<R>) -> Result<Self, Source<R>> {
        let (hand_over, handed_over) = channel::<Source<R>>();
        let (parsed, batches) = sync_channel(BATCHES_AHEAD);
        let (spent, reusable) = channel();
        let parser = Self {
            parsed: parsed.clone(),
            batches,
            spent,
        };
        // If this fails, so does the handing over.
        let _ = Builder::new().spawn(move || {
            let Ok(mut source) = handed_over.recv() else {
                return;
            };
            let mut next = || source.next_batch(reusable.try_recv().unwrap_or_default());
            while parsed.send(next()).is_ok() {}
        });
        hand_over.send(source).map_err(|unsent| unsent.0)?;
        Ok(parser)
    }

    fn feed(
        self,
        session: &mut Session,
        deliver: &mut dyn FnMut(Answers) -> io::Result<()>,
    ) -> Result<(), StreamError> {
        while !session.is_finished
            && let Some(batch) = self.next_batch().map_err(StreamError::Read)?
        {
            session.run(&batch, deliver).map_err(StreamError::Write)?;
            // The parser may have ended.
            let _ = self.spent.send(batch);
        }
        Ok(())
    }

    fn next_batch(&self) -> Parsed {
        self.batches.recv().expect("it holds a sender itself")
    }
}

#[cfg(test)]
mod tests {
    use std::fmt::Write as _;
    use std::io::Cursor;

    use super::*;

    /// It has short lists, long lists and rejected lines, in many batches.
    fn long_script() -> String {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut script = String::from("c 900 3 4\n");
        for line in 0..60_000 {
            let (m, x, y) = (rng.u8(1..=3), rng.u16(..901), rng.u16(..300));
            writeln!(script, "i {m} {x} {y}").unwrap();
            if line % 5_000 == 0 {
                writeln!(script, "t {x} {y}\n?\nb {m}\nl  {m}\nv {m}").unwrap();
            }
        }
        script
    }

    #[test]
    fn three_threads_answer_as_one_does() {
        for ending in ["", "v 1", "f\nv 1\n?\n"] {
            let script = long_script() + ending;
            let (mut expected, mut expected_rejections) = (Vec::new(), Vec::new());
            let reject = |diagnostic| expected_rejections.push(diagnostic);
            crate::script::run(script.as_bytes(), &mut expected, reject).unwrap();

            let (mut output, mut rejections) = (Vec::new(), Vec::new());
            let reject = |diagnostic| rejections.push(diagnostic);
            run_on_threads(Cursor::new(script), &mut output, reject, || true).unwrap();
            assert!(output == expected);
            assert_eq!(rejections, expected_rejections);
        }
    }

    /// Input that stays open, until its sender is dropped.
    struct Silence(Receiver<()>);

    impl Read for Silence {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            let _ = self.0.recv();
            Ok(0)
        }
    }

    #[test]
    fn the_printers_failure_ends_the_run_though_more_input_may_come() {
        let script = format!("c 9 2 3\n{}v 1\n", "i 1 0 0\n".repeat(100_000));
        let (_still_open, closed) = channel();
        let input = Cursor::new(script).chain(Silence(closed));
        let no_room: &mut [u8] = &mut [];
        let result = run_on_threads(input, no_room, drop, || true);
        assert!(
            matches!(result, Err(StreamError::Write(error)) if error.kind() == ErrorKind::WriteZero)
        );
    }
}
