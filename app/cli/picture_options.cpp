#include "app/cli/picture_options.h"

#include "app/common/widgets/view_list.h"

#include <limits>

namespace rollscope::app {
namespace {

QString offeredViews()
{
    QStringList names;
    for (const ViewEntry& entry : viewList()) {
        names << entry.name();
    }
    return names.join(", ");
}

} // namespace

QList<QCommandLineOption> pictureOptions()
{
    return {{"view", "One of " + offeredViews() + ".", "VIEW"},
            {"step", "The step to show, counted from 1.", "N|last"},
            {"theme", "The palette.", "light|dark"}};
}

std::optional<ViewKind> viewArgument(const Arguments& arguments)
{
    const std::optional<QString> name = arguments.text("view");
    if (!name) {
        return std::nullopt;
    }
    if (const std::optional<ViewKind> view = viewNamed(name->toStdString())) {
        return view;
    }
    throw arguments.refusal("view", "one of " + offeredViews());
}

std::optional<std::size_t> stepArgument(const Arguments& arguments, const QString& option)
{
    const std::optional<QString> text = arguments.text(option);
    if (!text) {
        return std::nullopt;
    }
    if (*text == "last") {
        return std::numeric_limits<std::size_t>::max();
    }
    if (text->toInt() < 1) {
        throw arguments.refusal(option, "a step counted from 1, or last");
    }
    return static_cast<std::size_t>(text->toInt()) - 1;
}

const Theme* themeArgument(const Arguments& arguments)
{
    const std::optional<QString> name = arguments.text("theme");
    if (!name) {
        return nullptr;
    }
    if (*name != "light" && *name != "dark") {
        throw arguments.refusal("theme", "light or dark");
    }
    return *name == "dark" ? &Theme::dark() : &Theme::light();
}

} // namespace rollscope::app
