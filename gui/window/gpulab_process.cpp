#include "window/gpulab_process.hpp"

#include <sys/prctl.h>

#include <csignal>

#include "base/places.hpp"
#include "base/translation.hpp"
#include "drawing/qt_text.hpp"

namespace gpulab {

GpulabProcess::GpulabProcess() {
  process_.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGTERM); });
  QObject::connect(&process_, &QProcess::readyReadStandardOutput, [this] { read_events(); });
  QObject::connect(&process_, &QProcess::readyReadStandardError, [this] {
    const std::string more = process_.readAllStandardError().toStdString();
    messages_ += more;
    if (const Strings lines = split(more, "\n"); on_message && !lines.empty())
      on_message(lines.back());
  });
  QObject::connect(&process_, &QProcess::finished, [this](int status, QProcess::ExitStatus how) {
    read_events();
    const bool crashed = how == QProcess::CrashExit;
    on_finished(
        {crashed ? -1 : status, process_.readAllStandardOutput().toStdString(),
         trim((crashed ? tr("gpulab crashed, most likely in the lab's plugin.") + '\n' : "") +
              std::exchange(messages_, {}) + process_.readAllStandardError().toStdString())});
  });
  QObject::connect(&process_, &QProcess::errorOccurred, [this](QProcess::ProcessError error) {
    if (error == QProcess::FailedToStart)
      on_finished(
          {-1, "",
           tr("cannot run gpulab: {reason}", {{"reason", process_.errorString().toStdString()}})});
  });
}

GpulabProcess::~GpulabProcess() {
  process_.disconnect();
  cancel();
  process_.waitForFinished(5000);
}

void GpulabProcess::start(const Strings& arguments, const fs::path& folder,
                          const std::string& input) {
  QStringList list;
  for (const auto& argument : arguments) list << qt(argument);
  QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
  variables.insert("GPULAB_LANG", qt(language.empty() ? spoken_language() : language));
  process_.setProcessEnvironment(variables);
  process_.setWorkingDirectory(qt(folder));
  process_.start(qt(install_prefix() / "bin/gpulab"), list);
  process_.write(QByteArray::fromStdString(input));
  process_.closeWriteChannel();
}

void GpulabProcess::stop() {
  const QSignalBlocker unheard(process_);
  process_.kill();
  process_.waitForFinished();
  process_.readAll();
  messages_.clear();
}

void GpulabProcess::read_events() {
  while (on_event && process_.canReadLine()) {
    if (const Json event = Json::parse(process_.readLine().toStdString(), nullptr, false);
        event.is_object())
      on_event(event);
  }
}

}  // namespace gpulab
