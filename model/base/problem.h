#pragma once

#include "model/base/layers.h"

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace rollscope {

/// One file as it was read, in UTF-8.
struct SourceText {
    std::string name;
    std::string text;
};

inline std::shared_ptr<const SourceText> makeSource(std::string name, std::string text)
{
    return std::make_shared<const SourceText>(SourceText{std::move(name), std::move(text)});
}

/// A location in a source file. `source` is null for a value that no file contains.
struct Place {
    std::shared_ptr<const SourceText> source;
    int line = 0;   ///< from 1
    int column = 0; ///< from 1, in characters
    int offset = 0; ///< bytes into the text
    int length = 0; ///< bytes that an edit of this value replaces
};

struct Problem {
    Place place;
    std::string message;
};

/// Formats "file:line:column: message", leaving out the parts that are unknown.
std::string problemText(const Problem& problem);

/// Input that cannot be simulated: it is unreadable, invalid, or over a limit.
class InputError : public std::runtime_error {
public:
    explicit InputError(std::vector<Problem> problems);
    InputError(Place place, std::string message);

    const std::vector<Problem>& problems() const { return m_problems; }

private:
    std::vector<Problem> m_problems;
};

/// Thrown when a computation is cancelled through its stop token.
struct Cancelled : std::exception {};

/// Collects the errors and warnings of an input, so that all are reported together.
struct Problems {
    std::vector<Problem> errors;
    std::vector<Problem> warnings;

    void error(Place place, std::string message);
    void warn(Place place, std::string message);
    void add(Problems more);
    void throwIfAnyError() const;
};

} // namespace rollscope
