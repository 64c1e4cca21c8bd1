#pragma once

#include "model/explanation/story/story.h"
#include "model/input/document.h"
#include "views/common/theme.h"

#include <QCommandLineParser>

#include <memory>
#include <optional>
#include <stdexcept>

namespace rollscope::app {

/// An invalid command line, as opposed to an invalid input file.
struct UsageError : std::runtime_error {
    explicit UsageError(const QString& message) : std::runtime_error(message.toStdString()) {}
};

// The options that every command takes.
QList<QCommandLineOption> folderOptions();
QList<QCommandLineOption> overlayOptions();

/// Reads the scenario, and prints its warnings to standard error.
Scenario readAndWarn(const Document& document);

/// A parsed command line, as typed values. Each throws UsageError for one that is malformed.
class Arguments {
public:
    Arguments(const QCommandLineParser& parser, QStringList files);

    const QStringList& files() const { return m_files; }
    bool has(const QString& option) const { return m_parser.isSet(option); }
    std::optional<QString> text(const QString& option) const;
    std::optional<int> wholeNumber(const QString& option, int least, int most) const;
    std::optional<Duration> seconds(const QString& option) const;

    /// The error for an option with an invalid value.
    UsageError refusal(const QString& option, const QString& expected) const;

    /// The names and, with --recursive, their subfolders.
    QStringList namesToRead(const QStringList& names) const;
    /// The options that say what a manifest cannot, without --to.
    Overlay overlay() const;
    /// Reads the files and applies the options. Throws InputError if -o names one of the files.
    Document document() const;
    /// Reads the scenario, and prints its warnings.
    Scenario scenario() const;
    /// Reads and simulates the scenario.
    std::shared_ptr<const Story> story() const;

private:
    const QCommandLineParser& m_parser;
    QStringList m_files;
};

/// --view, --step and --theme, which the window and `export` share.
QList<QCommandLineOption> pictureOptions();

std::optional<ViewKind> viewArgument(const Arguments& arguments);

/// Counted from 0; `last` is a step past the end of any story.
std::optional<std::size_t> stepArgument(const Arguments& arguments, const QString& option);

/// Null if none is named.
const Theme* themeArgument(const Arguments& arguments);

} // namespace rollscope::app
