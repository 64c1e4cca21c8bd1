#include "tests/support/scenarios.h"

#include <QFile>

namespace rollscope::testing {

std::string fileText(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        qFatal("Cannot read %s: tests run from the project's root.", qPrintable(path));
    }
    return file.readAll().toStdString();
}

Document documentOf(std::string text, std::string name)
{
    return {{std::make_shared<const SourceText>(SourceText{std::move(name), std::move(text)})}};
}

Document builtInDocument(const QString& name)
{
    const QString path = "scenarios/" + name + ".scenario.yaml";
    return documentOf(fileText(path), path.toStdString());
}

} // namespace rollscope::testing
