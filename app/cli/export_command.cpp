#include "app/cli/application.h"
#include "app/cli/picture_options.h"
#include "app/cli/subcommand.h"
#include "app/export/formats.h"
#include "app/export/telling_step.h"
#include "app/playback/playback.h"

namespace rollscope {
namespace {

QString offeredSuffixes()
{
    QStringList suffixes;
    for (const ExportFormat& format : exportFormats()) {
        suffixes << QString(".") + format.suffix;
    }
    return suffixes.join(", ");
}

QSize sizeArgument(const Arguments& arguments)
{
    constexpr QSize smallest(320, 180);
    constexpr QSize largest(8192, 8192);
    const QStringList sides = arguments.text("size").value_or("1440x900").toLower().split('x');
    const QSize size(sides.value(0).toInt(), sides.value(1).toInt());
    if (sides.size() != 2 || size != size.expandedTo(smallest).boundedTo(largest)) {
        throw arguments.refusal("size", QString("WxH in pixels, from %1x%2 to %3x%4")
                                            .arg(smallest.width())
                                            .arg(smallest.height())
                                            .arg(largest.width())
                                            .arg(largest.height()));
    }
    return size;
}

ExitStatus exportPicture(const Arguments& arguments)
{
    const std::optional<QString> path = arguments.text("output");
    if (!path) {
        throw UsageError("export needs -o OUT, the file to write.");
    }
    const ExportFormat* format = exportFormatOf(*path);
    if (!format) {
        throw arguments.refusal("output", "a file whose name ends in " + offeredSuffixes());
    }
    const QSize size = sizeArgument(arguments);
    const Theme* theme = themeArgument(arguments);
    const ViewKind view = viewArgument(arguments).value_or(ViewKind::Pods);
    const std::optional<std::size_t> asked = stepArgument(arguments);

    const std::shared_ptr<const Story> story = arguments.story();
    const std::size_t count = story->steps().size();
    if (asked >= count && arguments.text("step") != "last") {
        throw arguments.refusal("step", QString("1 to %1 for this run, or last").arg(count));
    }
    const std::size_t step = asked ? std::min(*asked, count - 1) : tellingStep(*story, view);

    qputenv("QT_QPA_PLATFORM", "offscreen");
    const auto application = startApplication();
    Scene scene = sceneAt(story, step, theme ? *theme : Theme::light());
    scene.part = lastPartOf(*std::unique_ptr<View>(viewEntry(view).make()), *story, step);
    exportFile({scene, view, size}, *format, *path);
    return ExitStatus::Done;
}

} // namespace

Subcommand exportSubcommand()
{
    const QList<QCommandLineOption> own{
        {{"o", "output"}, "The file to write: " + offeredSuffixes() + ".", "OUT"},
        {"size", "In pixels; 1440x900 unless given.", "WxH"}};
    return {.name = "export",
            .operands = "FILE -o OUT",
            .summary = "Save a picture of one step.",
            .options = own + pictureOptions(),
            .run = exportPicture};
}

} // namespace rollscope
