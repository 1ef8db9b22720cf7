#pragma once

#include <QProcess>
#include <functional>

#include "base/files.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace gpulab {

// Runs the gpulab command. The window loads no plugin and no student's code, so none can take it
// down.
class GpulabProcess {
 public:
  struct Outcome {
    int status = 0;        // -1 if it crashed or could not start
    std::string output;    // what `on_event` did not take
    std::string messages;  // standard error, after a line that says so if it crashed
  };

  GpulabProcess();
  GpulabProcess(const GpulabProcess&) = delete;
  GpulabProcess& operator=(const GpulabProcess&) = delete;
  ~GpulabProcess();

  void start(const Strings& arguments, const fs::path& folder = {}, const std::string& input = "");
  bool running() const { return process_.state() != QProcess::NotRunning; }
  // As Ctrl-C would, so that what is finished is kept.
  void cancel() { process_.terminate(); }

  // Ends it at once, and nobody hears of that.
  void stop();

  std::string language;  // in which it speaks; empty for the window's

  std::function<void(const Json&)> on_event;           // each line of output, if this is set
  std::function<void(const std::string&)> on_message;  // the newest line of standard error
  std::function<void(const Outcome&)> on_finished;

 private:
  void read_events();

  QProcess process_;
  std::string messages_;
};

}  // namespace gpulab
