#pragma once

#include "model/base/layers.h"
#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/kubectl/kubectl.h"

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace rollscope::kubernetes::kubectl {

/// Thrown to abort a command. Its message is what kubectl prints on standard error.
struct Failure : std::runtime_error {
    using std::runtime_error::runtime_error;

    bool isNotSimulated = false; ///< a real kubectl may accept the command
};

/// "error: ... is not simulated", followed directly by `hint`.
Failure notSimulated(std::string_view what, std::string_view hint = {});

/// Throws Failure if a command has printed more than the limit.
void checkOutputSize(const std::string& text);

/// Splits a text at a separator. An empty text gives no parts.
std::vector<std::string> splitAt(std::string_view text, char separator);

std::vector<std::string> splitAtBlanks(std::string_view text);
/// Whether a word is in a list whose items are separated by spaces.
bool isListed(std::string_view list, std::string_view word);
std::string_view withoutOuterSpaces(std::string_view text);
/// Replaces `\n`, `\t` and the like.
std::string withEscapesApplied(std::string_view text);
std::optional<int> wholeNumber(std::string_view text);
/// Reads "90s" or "1m30s" as Go does.
std::optional<Duration> parseDuration(std::string_view text);

struct KnownFlag {
    std::string name;   ///< "output"
    std::string letter; ///< "o"; empty if it has none
    bool takesValue = false;
};

/// Reads "output,o= all-namespaces,A": a name, its letter if it has one, and "=" for a value.
std::vector<KnownFlag> knownFlags(std::string_view list);

/// A command's words, sorted into flags and operands as pflag does.
class Arguments {
public:
    enum class Of { Kubectl, OtherProgram };

    /// `flags` lists what the command takes, as knownFlags reads it.
    Arguments(std::span<const std::string> words, std::string_view command, std::string_view flags,
              Of program = Of::Kubectl);

    /// The words after `--`.
    const std::vector<std::string>& trailing() const { return m_trailing; }
    const std::vector<std::string>& operands() const { return m_operands; }
    bool has(std::string_view flag) const { return m_flags.contains(flag); }
    bool isOn(std::string_view flag) const;
    /// The last value given.
    std::string text(std::string_view flag, std::string_view fallback = {}) const;
    std::vector<std::string> every(std::string_view flag) const;
    std::optional<std::int64_t> number(std::string_view flag) const;
    std::optional<Duration> duration(std::string_view flag) const;

private:
    /// Whether the flag took the next word as its value.
    bool readLongFlag(std::string_view word, const std::string* next);
    bool readLetters(std::string_view word, const std::string* next);
    Failure usageError(std::string_view message) const;
    Failure flagNotSimulated(std::string_view flag) const;

    std::string m_command;
    Of m_program;
    std::map<std::string, bool, std::less<>> m_needsValue;
    std::map<char, std::string> m_letters;
    std::multimap<std::string, std::string, std::less<>> m_flags;
    std::vector<std::string> m_operands;
    std::vector<std::string> m_trailing;
};

/// Reads "app=web,tier!=db,env in (a,b),!canary".
Selector parseSelector(std::string_view text);

/// A `kubectl port-forward` that runs in the background.
struct ForwardingJob {
    int number = 1;
    std::string line;
    std::string pod;
    std::string namespaceName;
    Time podCreated = 0s; ///< tells it from a later Pod of the same name
    bool namesService = false;
    std::map<int, int> ports{}; ///< the Pod's port for each local one
};

/// What the commands of a console or of a script share.
struct ShellState {
    bool mayBlock = false; ///< a person is there, so commands may wait and open an editor
    Labels variables;
    Labels aliases;
    std::vector<ForwardingJob> jobs;
    Labels files;              ///< written by `>`; they are never on the disk
    std::string namespaceName; ///< from `config set-context`
    /// After `exec POD -- sh`, the kubectl words that run a command in that container.
    std::vector<std::string> containerShell;
    std::string containerHost;   ///< for that shell's prompt
    std::string containerFolder; ///< after `cd` in that shell
    Labels outerVariables;       ///< put aside until that shell ends
    std::vector<std::string> history;
    int requestsSent = 0;
    int depth = 0; ///< of commands inside commands
    bool isInLoop = false;
    bool endsTurn = false; ///< after `continue` or `break`
    bool endsLoop = false; ///< after `break`
};

struct CommandCall;

/// How a blocking command goes on after its first output.
struct Watch {
    enum class Polls { ByInstant, ByEvent, ByPeriod };

    /// Prints what is new in a later frame, and returns whether the command has ended.
    std::function<bool(const CommandCall&)> poll;
    Duration timeout = never;
    std::string timeoutError = "error: timed out waiting for the condition";
    Duration period = never; ///< it is also polled this often
    Polls polls = Polls::ByInstant;
    bool redraws = false;          ///< each output replaces the one before
    std::string_view stopRemark{}; ///< for when it does not finish
    std::optional<Arguments> arguments{};
};

/// A text for the user to edit.
struct EditRequest {
    std::string title;
    std::string text;
    /// The line that stores the saved text. Throws Failure if that is malformed.
    std::function<std::string(const std::string& saved)> lineFor;
    std::string savedMessage{}; ///< printed in place of that line's output
    std::string cancelledMessage{};
};

/// The input, the output and the API writes of a command so far.
struct CommandOutput {
    KubectlResult result;
    std::string input;
    std::string standardOutput;
    std::string standardError;
    std::size_t warningBytes = 0; ///< at the start of standardError, from commands that succeeded
    bool isInBackground = false;
    bool failed = false;
    int exitCode = 1;       ///< if it failed
    bool lacksFile = false; ///< `-f` names a file that is not there
    bool clearsScreen = false;
    Value lastObject;          ///< the last one sent to the API server, for `-o`
    std::string manifestsRead; ///< what `-f` read, unless all of it is in the scenario
    std::string scriptLine;    ///< repeats its writes; empty if it made none, or failed
    std::optional<Watch> watch;
    std::optional<EditRequest> edit;
};

/// The context of a running command.
struct CommandCall {
    const Frame& frame;
    Arguments arguments;
    CommandOutput& output;
    EventLog* events = nullptr;
    ShellState& shell;

    /// The value of `--timeout`, or `never` if it is 0.
    Duration timeout(Duration fallback = never) const;
    /// Makes the command go on as the clock runs. In a script it does nothing.
    void block(Watch watch) const;
    bool isDryRun() const;
    bool isClientDryRun() const { return isDryRun() && arguments.text("dry-run") != "server"; }

    /// The value of `-n`, or else the focus Deployment's namespace.
    std::string namespaceName() const;

    /// Each appends a newline. print() writes to standard output, and warn() to standard error.
    void print(std::string_view lines) const;
    void warn(std::string_view lines) const;
    /// Prints an error and marks the command as failed. It continues with its other objects.
    void fail(std::string_view lines) const;

    /// Prints a line such as "deployment.apps/web scaled", with "(dry run)" if it is one. With
    /// `-o`, prints the object instead.
    void report(std::string_view subject, std::string_view done) const;
    /// Queues a write to the API server, unless this is a dry run.
    void write(ApiWrite change) const;
    /// Records that the write of an object was refused, unless this is a dry run.
    void recordRefusedWrite(const Value& tree, std::string reason,
                            std::optional<WorkloadId> release = std::nullopt) const;
};

} // namespace rollscope::kubernetes::kubectl
