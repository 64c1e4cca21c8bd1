#include "app/common/document/planner.h"
#include "app/common/widgets/view_list.h"
#include "app/teaching/challenges/exercise_files.h"
#include "model/teaching/lesson/lesson_checks.h"
#include "tests/support/documents.h"
#include "tests/support/drawn_text.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"
#include "views/common/chapter_scene.h"
#include "views/common/text.h"

#include <QRegularExpression>
#include <QTest>

#include <map>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

namespace {

/// What a 1280x720 screen leaves for the view.
constexpr QSize stageSize(1280, 600);

bool mentions(const QString& text, const QString& name)
{
    const QString pattern = R"((?<![\w-]))" + QRegularExpression::escape(name) + R"(s?(?![\w-]))";
    return text.contains(QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption));
}

/// The things in a run that a caption could point at.
QStringList namesInRun(const Story& story)
{
    QStringList names{"Service", "ReplicaSet", "scheduler"};
    for (int track = 0; track < story.trackCount(); ++track) {
        const Trace& trace = story.track(track).trace;
        for (const NodeState& node : trace.lastFrame().nodes) {
            names << qt(node.name());
        }
        for (const Revision& revision : trace.lastFrame().revisions) {
            names << qt(revision.version.label);
        }
        for (const Pod& pod : trace.lastFrame().pods) {
            names << qt(pod.shortName());
        }
    }
    names.removeDuplicates();
    return names;
}

/// Names, tracks and scores that a caption mentions.
QStringList namedInCaption(const Story& story, const PlayedChapter& chapter)
{
    const QString caption = qt(chapter.title() + ". " + chapter.text());
    QStringList named = namesInRun(story);
    named.removeIf([&](const QString& name) { return !mentions(caption, name); });
    for (int track = 0; story.trackCount() > 1 && track < story.trackCount(); ++track) {
        // A track's name may be ordinary words, so its case must match.
        const QString name = qt(story.track(track).trace.track().name);
        if (caption.contains(name) && mentions(caption, name)) {
            named << name;
        }
    }
    if (chapter.display->view == ViewKind::Scheduler || chapter.display->phase) {
        static const QRegularExpression score(R"(\b\d{3}\b(?! (s|ms)\b))");
        for (const QRegularExpressionMatch& match : score.globalMatch(caption)) {
            named << match.captured();
        }
    }
    return named;
}

QString paintedWords(const std::shared_ptr<const Story>& story, const PlayedChapter& chapter)
{
    Scene scene = sceneOfChapter({.story = story}, chapter);
    if (chapter.display->view == ViewKind::Capacity) {
        Planner planner;
        planner.request(scene);
        planner.wait();
        scene.plan = planner.request(scene);
    }
    const std::unique_ptr<View> view(viewEntry(chapter.display->view).make());
    view->resize(stageSize);
    view->setScene(std::move(scene));
    return wordsOf(*view);
}

/// One line for each rule that a chapter breaks. Without a story, it has no picture.
QStringList flawsOfChapter(const std::shared_ptr<const Story>& story, const PlayedChapter& chapter)
{
    QStringList flaws;
    if (characterCount(chapter.caption) > mostCaptionCharacters) {
        flaws << QString("has %1 characters").arg(characterCount(chapter.caption));
    }
    if (sentencesOf(chapter.text()).size() > mostCaptionSentences) {
        flaws << "has more than two sentences";
    }
    if (story && !chapter.isClosing) {
        const QString painted = paintedWords(story, chapter);
        for (const QString& name : namedInCaption(*story, chapter)) {
            if (!mentions(painted, name)) {
                flaws << "names " + name + ", which is not on screen";
            }
        }
        // A label may be wrapped.
        const QString running = QString(painted).replace('|', ' ');
        for (const PlayedLabel& label : chapter.display->labels) {
            if (!running.contains(qt(label.text))) {
                flaws << "does not draw the label " + qt(label.text);
            }
        }
    }
    for (QString& flaw : flaws) {
        flaw.prepend("\n“" + qt(chapter.title()) + "” ");
    }
    return flaws;
}

QStringList flawsOfLength(std::size_t chapters)
{
    return chapters >= 5 && chapters <= 12
               ? QStringList()
               : QStringList(QString("\nThere are %1 chapters").arg(chapters));
}

std::size_t pressesOf(const QString& name)
{
    return pageDownCount(playLesson(*builtInStory(name)));
}

} // namespace

/// Holds every built-in lesson and walkthrough to the rules for a class.
class TestBuiltInChapters : public QObject {
    Q_OBJECT

private slots:
    void aLessonShowsWhatItSays_data() { addBuiltInRows(); }

    void aLessonShowsWhatItSays()
    {
        QFETCH(QString, name);
        const auto story = builtInStory(name);
        const PlayedLesson lesson = playLesson(*story);
        QStringList flaws = flawsOfLength(lesson.chapters.size());
        for (const Problem& warning : lessonWarnings(*story)) {
            flaws << '\n' + qt(problemText(warning));
        }
        for (const PlayedChapter& chapter : lesson.chapters) {
            flaws << flawsOfChapter(story, chapter);
            if (!chapter.index && !chapter.isClosing) {
                flaws << "\n“" + qt(chapter.title()) + "” is not the author's";
            }
        }
        QVERIFY2(flaws.isEmpty(), qPrintable(flaws.join("")));
    }

    void aWalkthroughShowsWhatItSays_data()
    {
        QTest::addColumn<QString>("id");
        for (const Exercise& exercise : listedExercises(ExerciseKind::Walkthrough)) {
            QTest::newRow(exercise.id.c_str()) << qt(exercise.id);
        }
    }

    void aWalkthroughShowsWhatItSays()
    {
        QFETCH(QString, id);
        const Walkthrough walkthrough = loadWalkthrough(id.toStdString());
        std::vector<AnswerSentence> lines = walkthrough.answer;
        for (const FollowUp& followUp : walkthrough.followUps) {
            lines.push_back(followUp.answer);
        }
        QStringList flaws = flawsOfLength(lines.size());
        std::map<std::string, std::shared_ptr<const Story>> stories;
        for (const AnswerSentence& line : lines) {
            std::shared_ptr<const Story>& story = stories[line.scenario];
            if (!story && !line.scenario.empty()) {
                story = builtInStory(qt(line.scenario));
            }
            flaws << flawsOfChapter(story, line.chapter);
        }
        QVERIFY2(flaws.isEmpty(), qPrintable(flaws.join("")));
    }

    void aClassTakesFewPresses()
    {
        const std::size_t tour = pressesOf("tour");
        const std::size_t core = pressesOf("rolling-vs-recreate") + pressesOf("filter-score-bind") +
                                 pressesOf("stalled-v3") + pressesOf("gpu-8-on-10");
        QVERIFY2(tour <= 12 && core <= 40, qPrintable(QString("%1 and %2").arg(tour).arg(core)));
    }
};

ROLLSCOPE_SUITE(TestBuiltInChapters)
#include "built_in_chapters_test.moc"
