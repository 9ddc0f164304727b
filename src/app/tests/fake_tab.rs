//! A browser's tab, which carries out a model's effects only when a test tells it to.

use crate::app::Cue;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::pin::pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use super::fake_database::FakeDatabase;
use crate::app::live::LiveEffect;
use crate::app::storage::{StorageReply, StorageRequest, Tab};
use crate::app::viewport::Point;
use crate::app::{
    Action, ActionOf, CameraMove, Dialog, Document, Download, Effect, LibraryAction, Memo, Model,
    Notice, Page, ScreenAction, Timer,
};
use crate::play::history::record::{from_json, to_json};
use crate::worker::Searcher;
use crate::worker::protocol::SearchRequest;

/// [`FakeTab::settle`] waits for no timer that is longer.
const SHORT_WAIT_MS: f64 = 500.0;

/// What tabs have in common.
#[derive(Clone, Default)]
pub struct Browser {
    pub database: Rc<FakeDatabase>,
    /// By their tabs' ids.
    pub journals: Rc<RefCell<BTreeMap<String, String>>>,
    pub memos: Rc<RefCell<Vec<Memo>>>,
    now: Rc<Cell<f64>>,
    pages_loaded: Rc<Cell<u64>>,
}

impl Browser {
    pub fn open<P: Page>(&self) -> FakeTab<P> {
        self.open_as(self.new_tab())
    }

    pub fn new_tab(&self) -> Tab {
        Tab {
            id: format!("tab-{}", self.pages_loaded.get()),
            ..Tab::default()
        }
    }

    pub fn open_as<P: Page>(&self, tab: Tab) -> FakeTab<P> {
        let mut loaded = self.load(tab);
        loaded.settle();
        loaded
    }

    /// A tab whose page has only just started.
    pub fn load<P: Page>(&self, mut tab: Tab) -> FakeTab<P> {
        let mut journals = self.journals.borrow().clone();
        tab.journal = journals.remove(&tab.id);
        tab.other_journals = journals.values().cloned().collect();
        self.pages_loaded.update(|count| count + 1);
        let mut loaded = FakeTab {
            model: Model::new(self.pages_loaded.get()),
            browser: self.clone(),
            id: tab.id.clone(),
            journals_taken_over: journals,
            requests: VecDeque::new(),
            replies: VecDeque::new(),
            timers: Vec::new(),
            searches: VecDeque::new(),
            workers_ended: 0,
            live_effects: VecDeque::new(),
            fetches: VecDeque::new(),
            messages: VecDeque::new(),
            downloads: Vec::new(),
            cues: Vec::new(),
            call: None,
            link: None,
            next_page: None,
        };
        loaded.send(Action::Start(tab));
        let memos = self.memos.borrow().clone();
        loaded.send(Action::Memos(memos));
        loaded.send(CameraMove::Resize(Point::new(800.0, 600.0)));
        loaded
    }
}

pub struct FakeTab<P: Page> {
    pub model: Model<P>,
    pub browser: Browser,
    id: String,
    journals_taken_over: BTreeMap<String, String>,
    /// What storage has yet to carry out, and what it has yet to tell the model.
    pub requests: VecDeque<StorageRequest>,
    replies: VecDeque<StorageReply>,
    /// Each with the time at which it is due.
    timers: Vec<(f64, Timer)>,
    /// What the worker has yet to answer.
    pub searches: VecDeque<SearchRequest>,
    pub workers_ended: usize,
    /// What the network has yet to carry out.
    pub live_effects: VecDeque<LiveEffect>,
    pub fetches: VecDeque<&'static str>,
    /// What the other tabs have yet to be told.
    messages: VecDeque<String>,
    pub downloads: Vec<Download>,
    pub cues: Vec<Cue>,
    pub call: Option<&'static str>,
    /// The record in the last link that was made, or that led to another page.
    pub link: Option<String>,
    pub next_page: Option<&'static str>,
}

impl<P: Page> FakeTab<P> {
    /// Sends an action and does the model's work, while storage, timers and the worker wait.
    pub fn send(&mut self, action: impl Into<ActionOf<P>>) {
        self.send_without_work(action);
        while self.model.has_work() {
            self.send_without_work(Action::Work);
        }
    }

    pub fn send_without_work(&mut self, action: impl Into<ActionOf<P>>) {
        self.browser.now.update(|now| now + 1.0);
        let now = self.browser.now.get();
        for effect in self.model.update(now, action.into()) {
            match effect {
                Effect::Storage(request) => self.requests.push_back(request),
                Effect::Journal(journal) => self.write_journal(journal),
                Effect::Search(request) => self.searches.push_back(request),
                Effect::EndWorker => {
                    self.searches.clear();
                    self.workers_ended += 1;
                }
                Effect::SetTimer {
                    milliseconds,
                    timer,
                } => {
                    self.timers.push((now + f64::from(milliseconds), timer));
                }
                Effect::Live(effect) => self.live_effects.push_back(effect),
                Effect::Cue(cue) => self.cues.push(cue),
                Effect::Call(call) => self.call = call,
                Effect::Download(download) => self.downloads.push(download),
                Effect::MakeLink(record, _) => self.link = Some(record),
                Effect::OpenOnPage { site, text, .. } => {
                    self.next_page = Some(site.title);
                    self.link = Some(text);
                }
                Effect::LeaveMemo(memo) => self.browser.memos.borrow_mut().push(memo),
                Effect::DropMemo(memo) => {
                    self.browser.memos.borrow_mut().retain(|kept| *kept != memo)
                }
                Effect::TellOtherTabs(message) => self.messages.push_back(message),
                Effect::Fetch(path) => self.fetches.push_back(path),
                Effect::DownloadPicture(_)
                | Effect::DownloadWholePicture(_)
                | Effect::UnpackLink(_)
                | Effect::Copy(_)
                | Effect::Focus(_)
                | Effect::KeepAwake(_)
                | Effect::FetchTexts(_)
                | Effect::RememberLanguage(_) => {}
            }
        }
    }

    fn write_journal(&mut self, journal: Option<String>) {
        let mut journals = self.browser.journals.borrow_mut();
        let taken_over = std::mem::take(&mut self.journals_taken_over);
        journals.retain(|id, now| *id != self.id && taken_over.get(id) != Some(now));
        journals.extend(journal.map(|journal| (self.id.clone(), journal)));
    }

    /// Sends an action, and lets all that follows from it happen, but for the worker's answers.
    pub fn act(&mut self, action: impl Into<ActionOf<P>>) {
        self.send(action);
        self.settle();
    }

    pub fn settle(&mut self) {
        let until = self.browser.now.get() + SHORT_WAIT_MS;
        while self.run_request() || self.deliver_reply() || self.fire_timer_due_by(until) {}
    }

    /// Lets time pass.
    pub fn wait(&mut self, milliseconds: f64) {
        let until = self.browser.now.get() + milliseconds;
        while self.fire_timer_due_by(until) {
            self.settle();
        }
        self.browser.now.update(|now| now.max(until));
    }

    /// Each of these three returns whether there was anything to do.
    pub fn run_request(&mut self) -> bool {
        let Some(request) = self.requests.pop_front() else {
            return false;
        };
        let reply = pin!(request.carry_out(&*self.browser.database));
        let Poll::Ready(reply) = reply.poll(&mut Context::from_waker(Waker::noop())) else {
            unreachable!("the fake database never waits");
        };
        self.replies.push_back(reply);
        true
    }

    pub fn deliver_reply(&mut self) -> bool {
        let reply = self.replies.pop_front();
        reply
            .map(|reply| self.send(Action::Storage(reply)))
            .is_some()
    }

    pub fn fire_timer_due_by(&mut self, time: f64) -> bool {
        self.timers
            .sort_by(|(one, _), (other, _)| other.total_cmp(one));
        let Some((due, timer)) = self.timers.pop_if(|(due, _)| *due <= time) else {
            return false;
        };
        self.browser.now.update(|now| now.max(due));
        self.send(Action::Timer(timer));
        true
    }

    /// Has the real worker answer the oldest search, on a clock that runs fast.
    pub fn answer_search(&mut self) {
        let request = self.searches.pop_front().expect("a search");
        let clock = Cell::new(0.0);
        let now = || clock.replace(clock.get() + 50.0);
        let replies = RefCell::new(Vec::new());
        let post = |reply: &str| replies.borrow_mut().push(from_json(reply).unwrap());
        Searcher::default().answer(&to_json(&request), &now, &post);
        for reply in replies.take() {
            self.send(Action::Search(reply));
        }
        self.settle();
    }

    pub fn answer_all(&mut self) {
        while !self.searches.is_empty() {
            self.answer_search();
        }
    }

    /// Answers each request for one of the site's files, with the real one.
    pub fn answer_fetches(&mut self) {
        while let Some(path) = self.fetches.pop_front() {
            let text = std::fs::read_to_string(format!("src/web/static/{path}")).ok();
            self.act(Action::Fetched { path, text });
        }
    }

    /// Lets two tabs hear what each has told the other.
    pub fn talk_with(&mut self, other: &mut Self) {
        while !self.messages.is_empty() || !other.messages.is_empty() {
            for message in std::mem::take(&mut self.messages) {
                other.send(Action::OtherTab(message));
            }
            for message in std::mem::take(&mut other.messages) {
                self.send(Action::OtherTab(message));
            }
        }
    }

    /// Whatever storage has not carried out yet is lost.
    pub fn reload(&mut self) {
        self.start_reloading();
        self.settle();
    }

    pub fn start_reloading(&mut self) {
        *self = self.browser.load(Tab {
            id: self.id.clone(),
            ..Tab::default()
        });
    }

    pub fn duplicate(&self) -> Self {
        self.browser.open_as(Tab {
            id: format!("duplicate-of-{}", self.id),
            duplicate_of: Some(self.id.clone()),
            ..Tab::default()
        })
    }

    /// The titles in the list of stored documents, the newest first.
    pub fn listed_titles(&mut self) -> Vec<String> {
        self.act(Dialog::Library);
        self.act(ScreenAction::CloseDialog);
        let listing = self.model.shell.library.listing().into_iter().flatten();
        listing
            .map(|listed| listed.summary.as_ref().unwrap().title.clone())
            .collect()
    }

    pub fn title(&self) -> &str {
        self.model.document().title()
    }

    pub fn rename(&mut self, title: &str) {
        let id = self.model.shell.library.open().id.clone();
        self.act(LibraryAction::Rename(id, title.into()));
    }

    pub fn notice(&self) -> &str {
        match self.model.shell.screen.notice() {
            Some(Notice::Remark(text) | Notice::Problem(text)) => text,
            Some(Notice::Readings(guess)) => &guess.remarks,
            None => "",
        }
    }

    pub fn last_download(&self) -> String {
        let download = self.downloads.last().expect("a download");
        String::from_utf8(download.parts.concat()).unwrap()
    }
}
