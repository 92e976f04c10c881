//! Work that runs off the window's thread, and wakes the window when it is done.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
    mpsc,
};

/// Starts jobs, and knows whether any is running.
#[derive(Clone, Debug)]
pub struct Jobs {
    context: egui::Context,
    running: Arc<AtomicUsize>,
}

impl Jobs {
    pub fn new(context: &egui::Context) -> Self {
        Self { context: context.clone(), running: Arc::default() }
    }

    pub fn are_idle(&self) -> bool {
        self.running.load(Ordering::Acquire) == 0
    }

    /// Each job gets a thread of its own, since some wait on people or disks.
    pub fn start<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        struct Running(Jobs);
        impl Drop for Running {
            fn drop(&mut self) {
                self.0.context.request_repaint();
                self.0.running.fetch_sub(1, Ordering::Release);
            }
        }
        self.running.fetch_add(1, Ordering::AcqRel);
        let (running, (sender, receiver)) = (Running(self.clone()), mpsc::channel());
        std::thread::spawn(move || {
            let _running = running;
            let _ = sender.send(work());
        });
        Job(Some(receiver))
    }
}

/// A result that is on its way, or none. Dropping it discards the result.
#[derive(Debug)]
pub struct Job<T>(Option<mpsc::Receiver<T>>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Job<T> {
    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// The result, once.
    pub fn finished(&mut self) -> Option<T> {
        let result = self.0.as_ref()?.try_recv();
        self.0.take_if(|_| !matches!(result, Err(mpsc::TryRecvError::Empty)));
        result.ok()
    }
}
