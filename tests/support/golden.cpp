#include "tests/support/golden.h"

#include "tests/support/scenarios.h"

#include <QFile>
#include <QTest>

#include <algorithm>

namespace rollscope::testing {

void compareWithGolden(const QString& path, const std::string& text)
{
    QFile file(path);
    if (qEnvironmentVariableIsSet("ROLLSCOPE_REGENERATE")) {
        QVERIFY2(file.open(QIODevice::WriteOnly), qPrintable(path));
        QCOMPARE(file.write(QByteArray::fromStdString(text)), static_cast<qint64>(text.size()));
        return;
    }
    QVERIFY2(file.open(QIODevice::ReadOnly), qPrintable(path));
    const QStringList golden = QString::fromUtf8(file.readAll()).split('\n');
    const QStringList actual = QString::fromStdString(text).split('\n');
    const qsizetype line = std::ranges::mismatch(golden, actual).in1 - golden.begin();
    const QString difference =
        QString("%1:%2 differs. If that is intended, set ROLLSCOPE_REGENERATE=1.\n- %3\n+ %4")
            .arg(path, QString::number(line + 1), golden.value(line), actual.value(line));
    QVERIFY2(actual == golden, qPrintable(difference));
}

void compareWithGoldenPart(const QString& path, const std::string& name, const std::string& text)
{
    std::string page = fileText(path);
    const std::string opening = "<!-- generated: " + name + " -->\n";
    const std::size_t start = page.find(opening);
    const std::size_t end = page.find("<!-- end -->", start);
    QVERIFY2(end != std::string::npos, opening.c_str());
    compareWithGolden(path, page.replace(start, end - start, opening + '\n' + text + '\n'));
}

} // namespace rollscope::testing
