//! What `filotto grade` keeps from a solution. Each test has a home folder and a class of its own.

use std::fs;
use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::{SocketAddr, UnixListener};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::TempDir;

use super::{PYTHON, processes_with};

const FILOTTO: &str = env!("CARGO_BIN_EXE_filotto");
/// The end of a Python program that answers the exam.
const ANSWER: &str = "print('0\\nf')";
const REFUSED: &str = "
import os, socket, subprocess, sys, time
def refused(attempt):
    try:
        attempt()
    except OSError:
        return True
";

struct Home(TempDir);

impl Home {
    fn new() -> Self {
        let home = Self(tempfile::Builder::new().prefix("a home").tempdir().unwrap());
        home.write("course/exam.in", "c 9 2 4\nv 1\n");
        home.write(".ssh/key", "secret");
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// A text that starts with `#!` becomes a program.
    fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        if text.starts_with("#!") {
            fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
        }
    }

    /// A solution that answers rightly if its checks pass.
    fn write_python(&self, name: &str, checks: &str) {
        let home = self.0.path();
        let text = format!("{REFUSED}\nhome = {home:?}\n{checks}\n{ANSWER}\n");
        self.write(&format!("course/{name}"), &text);
    }

    /// `launcher` is what comes before `grade`.
    fn command(&self, launcher: &[&str], arguments: &[&str]) -> Command {
        let python = PathBuf::from(&*PYTHON);
        let own = ["bin", ".pyenv/shims"].map(|name| self.path(name));
        let inherited = std::env::var_os("PATH").unwrap();
        let path = own.into_iter().chain(python.parent().map(PathBuf::from));
        let path = std::env::join_paths(path.chain(std::env::split_paths(&inherited)));
        let mut command = Command::new(launcher[0]);
        command
            .args(&launcher[1..])
            .args(["grade", "--json", "--script", "exam.in", "--timeout", "600"])
            .args(arguments)
            .current_dir(self.path("course"))
            .env("HOME", self.0.path())
            .env("PATH", path.unwrap())
            .env("TOKEN", "secret")
            .stdin(Stdio::null());
        command
    }

    fn grade(&self, arguments: &[&str]) -> Value {
        let output = self.command(&[FILOTTO], arguments).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    fn assert_all_pass(&self, arguments: &[&str]) {
        let grades = self.grade(arguments);
        let mut each = grades.as_array().unwrap().iter();
        assert!(each.all(|grade| grade["verdict"] == "pass"), "{grades:#}");
    }

    fn assert_confined(&self, checks: &str) {
        self.write_python("ada.py", checks);
        self.assert_all_pass(&["--run", "python3 {}", "ada.py"]);
    }

    fn assert_fails_unconfined(&self) {
        let grades = self.grade(&["--unconfined", "--run", "python3 {}", "ada.py"]);
        assert_eq!(grades[0]["verdict"], "fail");
    }
}

#[test]
fn each_run_has_a_new_folder() {
    let home = Home::new();
    home.write("course/tmp.txt", "the teacher's");
    for name in ["ada.py", "bob.py"] {
        home.write_python(name, "open('tmp.txt', 'x').write('mine')");
    }
    let arguments = [
        "--script",
        "exam.in",
        "--run",
        "python3 {}",
        "ada.py",
        "bob.py",
    ];
    home.assert_all_pass(&arguments);
    home.assert_all_pass(&[&arguments[..], &["--unconfined"]].concat());
    let kept = fs::read_to_string(home.path("course/tmp.txt"));
    assert_eq!(kept.unwrap(), "the teacher's");
}

#[test]
fn a_solution_sees_no_other_files_and_no_environment() {
    let home = Home::new();
    home.write_python("bob.py", "");
    home.assert_confined(
        "
for name in ['.ssh/key', 'course/bob.py', 'course/exam.in']:
    assert refused(lambda: open(f'{home}/{name}'))
    assert refused(lambda: os.chmod(f'{home}/{name}', 0o777))
assert refused(lambda: open(__file__, 'a'))
assert os.statvfs(sys.executable).f_flag & os.ST_RDONLY
assert os.statvfs('/proc').f_flag & os.ST_RDONLY
assert 'CapEff:\t0000000000000000' in open('/proc/self/status').read()
assert sorted(os.environ) == ['HOME', 'JAVA_TOOL_OPTIONS', 'LANG', 'PATH', 'USER']",
    );
    home.assert_fails_unconfined();
}

#[test]
fn a_file_that_the_shell_has_opened_is_not_handed_on() {
    let home = Home::new();
    home.write_python("ada.py", "assert refused(lambda: os.fstat(9))");
    let shell = ["sh", "-c", r#"exec "$0" "$@" 9< ../.ssh/key"#, FILOTTO];
    let mut command = home.command(&shell, &["--run", "python3 {}", "ada.py"]);
    assert!(command.output().unwrap().status.success());
}

#[test]
fn a_build_sees_only_what_its_command_names_or_an_option_allows() {
    let home = Home::new();
    let program = "#include <stdio.h>\nint main(void) { puts(ANSWER); return 0; }\n";
    home.write(
        "course/class/ada.c",
        &format!("#include \"a.h\"\n#include \"b.h\"\n{program}"),
    );
    home.write(
        "course/class/bob.c",
        &format!("#include {:?}\n", home.path("course/class/ada.c")),
    );
    home.write("course/lib/harness.c", "int unused;");
    home.write("include/a.h", "#define ANSWER FIRST \"\\nf\"\n");
    home.write("b.h", "#define FIRST \"0\"\n");
    let build = [
        "--build",
        "cc -ansi -I../include {} lib/harness.c -o {out}",
        "--allow",
        "../b.h",
    ];
    let class = ["class/ada.c", "class/bob.c"];
    let grades = home.grade(&[&build[..], &class].concat());
    assert_eq!(grades[0]["verdict"], "pass", "{grades:#}");
    assert_eq!(grades[1]["verdict"], "build-failed");
    // The solutions stay hidden in a folder that is allowed.
    let grades = home.grade(&[&build[..], &["--allow", "class"], &class].concat());
    assert_eq!(grades[1]["verdict"], "build-failed");
}

#[test]
fn each_solution_that_crashes_is_given_its_own_cause() {
    let home = Home::new();
    home.write_python("ada.py", "open(home + '/.ssh/key')");
    home.write_python("bob.py", "sys.exit(3)");
    home.write_python("eve.py", "import getpass\ngetpass.getuser()");
    let grades = home.grade(&["--run", "python3 {}", "ada.py", "bob.py", "eve.py"]);
    let message = |index: usize| grades[index]["message"].to_string();
    assert!(message(0).contains("FileNotFoundError"), "{grades:#}");
    assert!(message(1).contains('3'), "{grades:#}");
    assert_ne!(
        grades[0]["faults"][0]["file"],
        grades[1]["faults"][0]["file"]
    );
    assert_eq!(grades[2]["verdict"], "pass");
}

#[test]
fn a_solution_in_java_is_built_and_run_within_the_limits() {
    let home = Home::new();
    let main = r#"public static void main(String[] arguments) {
        long[] board = new long[30_000_000];
        System.out.println(board[7] + "\nf");
    }"#;
    home.write("course/ada.java", &format!("class Main {{ {main} }}"));
    let build = ["--build", "javac -d {out} {}"];
    let run = ["--run", "java -cp {out} Main", "ada.java"];
    home.assert_all_pass(&[&build[..], &run].concat());
}

#[test]
fn a_solution_may_be_a_folder_whose_links_lead_nowhere() {
    let home = Home::new();
    home.write("course/ada/board.py", "");
    home.write_python(
        "ada/main.py",
        "import board\nassert refused(lambda: open('ada/key'))",
    );
    symlink(home.path(".ssh/key"), home.path("course/ada/key")).unwrap();
    home.assert_all_pass(&["--run", "python3 {}/main.py", "ada/"]);
}

#[test]
fn a_solution_reaches_no_socket() {
    let home = Home::new();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _named = UnixListener::bind(home.path("socket")).unwrap();
    let name = format!("filotto-test-{}", std::process::id());
    let _unnamed =
        UnixListener::bind_addr(&SocketAddr::from_abstract_name(&name).unwrap()).unwrap();
    let ports = [tcp.local_addr(), udp.local_addr()].map(|address| address.unwrap().port());
    let checks = format!(
        "
tcp, udp = [('127.0.0.1', port) for port in {ports:?}]
assert refused(lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', udp))
assert refused(lambda: socket.create_connection(tcp))
assert refused(lambda: socket.socket(socket.AF_UNIX).connect(home + '/socket'))
assert refused(lambda: socket.socket(socket.AF_UNIX).connect('\\0{name}'))"
    );
    home.assert_confined(&checks);
    udp.set_nonblocking(true).unwrap();
    assert_eq!(
        udp.recv(&mut [0]).unwrap_err().kind(),
        ErrorKind::WouldBlock
    );
    home.assert_fails_unconfined();
}

#[test]
fn a_solution_signals_no_other_process_and_leaves_none() {
    let home = Home::new();
    let mut other = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let mark = format!("left-by-a-solution-{}", std::process::id());
    home.assert_confined(&format!(
        "
assert refused(lambda: os.kill({}, 0))
subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)', '{mark}'], start_new_session=True)",
        other.id()
    ));
    assert_eq!(processes_with(&mark), 0);
    home.assert_fails_unconfined();
    assert!(other.wait().unwrap().success());
}

#[test]
fn memory_is_limited_for_all_its_processes_together() {
    let home = Home::new();
    home.write_python("one.py", "data = b'x' * (80 << 20)");
    home.write_python(
        "many.py",
        "os.fork(); os.fork(); data = b'x' * (30 << 20); time.sleep(600)",
    );
    home.write_python("modest.py", "data = b'x' * (30 << 20)");
    let grades = home.grade(&[
        "--memory",
        "64",
        "--run",
        "python3 {}",
        "one.py",
        "many.py",
        "modest.py",
    ]);
    for index in [0, 1] {
        assert_eq!(
            grades[index]["faults"][0]["failure"]["message"],
            "Crash: the program was stopped for using more than 64 MB of memory."
        );
    }
    assert_eq!(grades[2]["verdict"], "pass");
}

#[test]
fn files_are_limited_each_and_together() {
    Home::new().assert_confined(
        "
def fill(name):
    with open(name, 'wb') as file:
        for _ in range(150):
            file.write(bytes(1 << 20))
assert refused(lambda: open('sparse', 'w').truncate(300 << 20))
fill('one')
assert refused(lambda: fill('/tmp/two'))",
    );
}

#[test]
fn an_interpreter_under_the_home_folder_runs_and_opens_no_more_of_it() {
    let home = Home::new();
    let environment = home.path(".pyenv/versions/3");
    let mut venv = Command::new(&*PYTHON);
    venv.args(["-m", "venv", "--without-pip"]).arg(&environment);
    assert!(venv.status().unwrap().success());
    let python = environment.join("bin/python3");
    home.write(".pyenv/shims/python3", "#!/bin/sh\nexit 1\n");
    home.write(".pyenv/bin/pyenv", &format!("#!/bin/sh\necho {python:?}\n"));
    let checks = format!(
        "assert sys.prefix == {environment:?}\nassert refused(lambda: open(home + '/.ssh/key'))"
    );
    home.assert_confined(&checks);
    home.assert_all_pass(&["--run", "sh -c 'python3 \"$0\"' {}", "ada.py"]);
    home.assert_all_pass(&["--run", "../.pyenv/versions/3/bin/python {}", "ada.py"]);

    let source = fs::read_to_string(home.path("course/ada.py")).unwrap();
    home.write("course/ada", &format!("#!/usr/bin/env python3\n{source}"));
    home.assert_all_pass(&["ada"]);

    home.write(
        "bin/wrapper",
        &format!("#!/bin/sh\nexec {python:?} \"$@\"\n"),
    );
    home.assert_all_pass(&["--run", "wrapper {}", "ada.py"]);
}

#[test]
fn a_system_that_cannot_confine_needs_the_flag() {
    // Within the sandbox no further one can be made.
    let home = Home::new();
    let inner = "[os.environ['F'], 'grade', '--script', 'exam.in', '--run', 'echo {}', 'exam.in']";
    home.write_python(
        "ada.py",
        &format!(
            "
refusal = subprocess.run({inner}, capture_output=True, text=True)
assert refusal.returncode == 2 and not refusal.stdout, refusal
assert 'cannot confine' in refusal.stderr and '--unconfined' in refusal.stderr, refusal
assert subprocess.run({inner} + ['--unconfined'], capture_output=True).returncode == 1"
        ),
    );
    let run = format!("env 'F={FILOTTO}' python3 {{}} exam.in");
    home.assert_all_pass(&["--allow", FILOTTO, "--run", &run, "ada.py"]);
}

/// Starts grading a solution that waits for the file `gate/open`, and returns once that runs.
fn start_waiting(home: &Home, launcher: &[&str], mark: &str) -> Child {
    home.write("course/gate/closed", "");
    let checks = format!(
        "
subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)', '{mark}'])
while not os.path.exists('gate/open'):
    time.sleep(0.01)"
    );
    home.write_python("ada.py", &checks);
    let mut command = home.command(
        launcher,
        &["--allow", "gate", "--run", "python3 {}", "ada.py"],
    );
    let mut grader = command.stdout(Stdio::null()).spawn().unwrap();
    while processes_with(mark) == 0 {
        assert_eq!(grader.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(20));
    }
    grader
}

#[test]
fn a_hang_up_leaves_no_process_behind() {
    let home = Home::new();
    let mark = format!("hung-up-{}", std::process::id());
    // The tests themselves may run under nohup.
    let heeding = "import os, signal, sys; signal.signal(1, signal.SIG_DFL); os.execv(sys.argv[1], sys.argv[1:])";
    let mut grader = start_waiting(&home, &[&PYTHON, "-c", heeding, FILOTTO], &mark);
    kill_process(Pid::from_child(&grader), Signal::HUP).unwrap();
    assert_eq!(grader.wait().unwrap().code(), Some(2));
    assert_eq!(processes_with(&mark), 0);
}

#[test]
fn under_nohup_it_goes_on_after_a_hang_up() {
    let home = Home::new();
    let mark = format!("nohup-{}", std::process::id());
    let mut grader = start_waiting(&home, &["nohup", FILOTTO], &mark);
    kill_process(Pid::from_child(&grader), Signal::HUP).unwrap();
    home.write("course/gate/open", "");
    assert_eq!(grader.wait().unwrap().code(), Some(0));
}
