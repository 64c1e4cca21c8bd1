#pragma once

#include "model/base/layers.h"
#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/kubectl/kubectl.h"

#include <cstdint>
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

/// Splits a line as a shell would: quotes, backslashes and comments. Nothing is expanded.
std::vector<std::string> shellWords(std::string_view line);

/// Splits a text at a separator. An empty text gives no parts.
std::vector<std::string> splitAt(std::string_view text, char separator);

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
    /// `flags` lists what the command takes, as knownFlags reads it.
    Arguments(std::span<const std::string> words, std::string_view command, std::string_view flags);

    const std::vector<std::string>& operands() const { return m_operands; }
    bool has(std::string_view flag) const { return m_flags.contains(flag); }
    bool isOn(std::string_view flag) const;
    /// The last value given.
    std::string text(std::string_view flag, std::string_view fallback = {}) const;
    std::vector<std::string> every(std::string_view flag) const;
    std::optional<std::int64_t> number(std::string_view flag) const;

private:
    /// Whether the flag took the next word as its value.
    bool readLongFlag(std::string_view word, const std::string* next);
    bool readLetters(std::string_view word, const std::string* next);
    Failure usageError(std::string_view message) const;

    std::string m_command;
    std::map<std::string, bool, std::less<>> m_needsValue;
    std::map<char, std::string> m_letters;
    std::multimap<std::string, std::string, std::less<>> m_flags;
    std::vector<std::string> m_operands;
};

/// Reads "app=web,tier!=db,env in (a,b),!canary".
Selector parseSelector(std::string_view text);

/// The output and the API writes of a command so far.
struct CommandOutput {
    KubectlResult result;
    std::string standardOutput;
    std::string standardError;
    bool failed = false;
};

/// The context of a running command.
struct CommandCall {
    const Frame& frame;
    Arguments arguments;
    CommandOutput& output;
    EventLog* events = nullptr;

    /// The value of `-n`, or else the focus Deployment's namespace.
    std::string namespaceName() const;

    /// Each appends a newline. print() writes to standard output, and warn() to standard error.
    void print(std::string_view lines) const;
    void warn(std::string_view lines) const;
    /// Prints an error and marks the command as failed. It continues with its other objects.
    void fail(std::string_view lines) const;

    /// Prints a line such as "deployment.apps/web scaled", with "(dry run)" if it is one.
    void report(std::string_view subject, std::string_view done) const;
    /// Queues a write to the API server, unless this is a dry run.
    void write(ApiWrite change) const;
    /// Records that the write of an object was refused, unless this is a dry run.
    void noteRefused(const Value& tree, std::string reason,
                     std::optional<WorkloadId> release = std::nullopt) const;
};

} // namespace rollscope::kubernetes::kubectl
