#pragma once

#include "model/base/yaml/field_reader.h"
#include "model/input/lesson.h"

namespace rollscope::simulation {

/// The names of the scenario's tracks. If it is empty, any name is accepted.
using TrackNames = std::span<const std::string>;

/// Warns about an unknown name. It is not an error, since an edit can rename or remove a track.
void checkTrackName(std::string_view name, const FieldReader& field, TrackNames tracks);

/// The items of a list, or the value itself.
std::vector<FieldReader> itemsOrSelf(const FieldReader& field);

// As with FieldReader, an unset value reads as empty, and errors go to the field's problems.

/// Reads a text such as "It takes {duration of Recreate}." A literal brace is doubled.
LessonText readLessonText(const FieldReader& field, TrackNames tracks);
/// A text, or `{text, when}`.
LessonText readConditionalText(const FieldReader& field, TrackNames tracks);
/// "downtime = 0 and outcome = complete", or a list of such.
Condition readCondition(const FieldReader& field, TrackNames tracks);
/// Whether an answer is meant as a figure or a condition, even a misspelt one, and not as words.
bool isFormula(const FieldReader& field, TrackNames tracks);
/// One placeholder that names a figure, with or without its braces.
std::optional<Placeholder> readPlaceholder(const FieldReader& field, TrackNames tracks);
/// Reads an alternative to `other`: a formula, or a word if `other` gives text.
std::optional<LessonFormula> readAlternative(const LessonFormula& other, const FieldReader& field,
                                             TrackNames tracks);

} // namespace rollscope::simulation
