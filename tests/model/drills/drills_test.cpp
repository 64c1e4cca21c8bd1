#include "model/explanation/story/story.h"
#include "model/teaching/drills/drill.h"
#include "model/teaching/drills/progress.h"
#include "model/teaching/drills/seeded_random.h"
#include "tests/model/drills/by_hand.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QCryptographicHash>
#include <QTest>

#include <algorithm>
#include <map>
#include <set>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

namespace {

/// All that a person sees of it, before and after answering.
QString wordsOfDrill(const DrillCode& code, const Drill& drill)
{
    const AnswerSheetEntry entry = drill.sheetEntry(code, std::nullopt);
    std::string text = entry.title + "\n" + entry.question + "\n";
    for (const DrillChoice& choice : drill.choices) {
        text += (choice.isRight() ? "* " : "- ") + choice.text + " | " + choice.mistake + "\n";
    }
    return QString::fromStdString(text + entry.notes[0] + "\n" + entry.notes[1]);
}

InterviewProgress progressFrom(const std::string& text)
{
    return readProgress(documentOf(text, "progress.json").sources.front());
}

const std::string& sampleProgress()
{
    static const std::string text = fileText("tests/model/drills/format-1.progress.json");
    return text;
}

std::vector<Exercise> someExercises()
{
    std::vector<Exercise> listed;
    for (const char* id : {"a", "b", "c", "d", "e"}) {
        listed.push_back({ExerciseKind::Walkthrough, id, id, {}});
        listed.push_back({ExerciseKind::Challenge, id, id, {}});
    }
    return listed;
}

QStringList idsOfKind(const std::vector<Exercise>& exercises, ExerciseKind kind)
{
    QStringList ids;
    for (const Exercise& exercise : exercises) {
        if (exercise.kind == kind) {
            ids << QString::fromStdString(exercise.id);
        }
    }
    return ids;
}

} // namespace

class TestDrills : public QObject {
    Q_OBJECT

    std::vector<std::pair<DrillCode, Drill>> m_drills;

    const auto& thousandDrills()
    {
        for (DrillCode code; m_drills.size() < 1000; code = code.next()) {
            m_drills.emplace_back(code, makeDrill(code));
        }
        return m_drills;
    }

private slots:
    void diceAreSplitMix64()
    {
        // The published first output for a state of 0 is 0xE220A8397B1DCDAF.
        QCOMPARE(SeededRandom(0).between(0, 0xFFFF), 0xCDAF);
    }

    void theOnlyRightChoiceIsTheAnswerByHand()
    {
        for (const auto& [code, drill] : thousandDrills()) {
            const QString words = wordsOfDrill(code, drill);
            const QString byHand = answerByHand(code.topic().topic, drill);
            std::set<std::string> texts;
            for (const DrillChoice& choice : drill.choices) {
                QVERIFY2(choice.isRight() == (choice.text == byHand.toStdString()),
                         qPrintable(words + "\nby hand: " + byHand));
                QVERIFY2(texts.insert(choice.text).second, qPrintable(words));
            }
            QCOMPARE(std::ranges::count_if(drill.choices, &DrillChoice::isRight), 1);
            QVERIFY(texts.size() >= 4);
        }
    }

    void everyCaseComesUp_data()
    {
        QTest::addColumn<QString>("words");
        for (const char* words : {"rounded up",
                                  "both are 0",
                                  "strategy: Recreate",
                                  "maxSurge: not set",
                                  " minReady",
                                  "they pile up",
                                  "grace period ends",
                                  "room for exactly",
                                  "taint not tolerated",
                                  "too little memory",
                                  "wrong label",
                                  "behind on Taints",
                                  "behind on Node affinity",
                                  "behind on Room left",
                                  "* None",
                                  "takes 4 GPUs",
                                  "* It never completes",
                                  "left over cannot be used",
                                  "--to-revision",
                                  "The last undo fails"}) {
            QTest::newRow(words) << words;
        }
    }

    void everyCaseComesUp()
    {
        QFETCH(QString, words);
        QVERIFY(std::ranges::any_of(thousandDrills(), [&](const auto& each) {
            return wordsOfDrill(each.first, each.second).contains(words);
        }));
    }

    void noLetterIsRightMuchMoreOftenThanAnother()
    {
        std::map<std::ptrdiff_t, int> times;
        for (const auto& [code, drill] : thousandDrills()) {
            ++times[&drill.answer() - drill.choices.data()];
        }
        for (int letter = 0; letter < 4; ++letter) {
            QVERIFY2(times[letter] > 170 && times[letter] < 330,
                     qPrintable(QString::number(times[letter])));
        }
    }

    void theStepOfAFreshRunShowsTheAnswer()
    {
        for (const auto& [code, drill] : std::span(thousandDrills()).first(120)) {
            const Story story(readScenario(drill.document));
            QVERIFY(story.scenario().warnings.empty());
            const Frame frame = story.frame(0, story.steps()[drill.step].position);
            const Workload& deployment = frame.focused();
            const QString answer = QString::fromStdString(drill.answer().text);
            QString shown;
            switch (code.topic().topic) {
            case DrillTopic::RolloutLimits:
                shown = answer.contains("v1") ? QString("%1 of v1").arg(deployment.counts.ready)
                                              : QString("At most %1, at least %2")
                                                    .arg(deployment.counts.active())
                                                    .arg(deployment.counts.available);
                break;
            case DrillTopic::PeakPods:
                shown = QString("%1 Pods").arg(deployment.counts.existing());
                break;
            case DrillTopic::RolloutTime:
                QVERIFY(deployment.rolledOut);
                shown =
                    QString::fromStdString(secondsText(frame.now - *deployment.templateChanged));
                break;
            case DrillTopic::NodeChoice: {
                const Pod& pod = *std::prev(frame.pods.end());
                shown = pod.node ? QString::fromStdString(frame.nodes[*pod.node].name()) : "None";
                break;
            }
            case DrillTopic::GpuBudget:
                shown = !answer.startsWith("It")        ? "GPUs"
                        : deployment.counts.pending > 0 ? "new Pods"
                                                        : "no Pod waits";
                break;
            case DrillTopic::History: {
                const Revision& current = frame.revisions[*deployment.current];
                shown = QString("%1 (%2); %2 runs")
                            .arg(current.number)
                            .arg(current.version.label.c_str());
                break;
            }
            }
            QVERIFY2(answer.contains(shown),
                     qPrintable(wordsOfDrill(code, drill) + "\nshown: " + shown));
        }
    }

    void aSharedCodeKeepsItsDrill_data()
    {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("answer");
        QTest::newRow("bounds") << "B-7K2Q" << "At most 5, at least 3";
        QTest::newRow("peak") << "P-7K2Q" << "22 Pods";
        QTest::newRow("duration") << "D-7K2Q" << "160 s";
        QTest::newRow("node") << "N-7K2Q" << "node-2";
        QTest::newRow("GPUs") << "G-7K2Q" << "22 GPUs";
        QTest::newRow("history") << "H-7K2Q" << "1 (v1), 2 (v2), 4 (v4), 5 (v3); v3 runs";
        QTest::newRow("mixed") << "M-ZZZZ" << "node-2";
    }

    void aSharedCodeKeepsItsDrill()
    {
        QFETCH(QString, code);
        QTEST(QString::fromStdString(makeDrill(*readDrillCode(code.toStdString())).answer().text),
              "answer");
    }

    /// Words may be mended; the numbers drawn and the place of the right choice may not change.
    void aThousandCodesKeepTheirNumbers()
    {
        QCryptographicHash hash(QCryptographicHash::Sha1);
        for (const auto& [code, drill] : thousandDrills()) {
            std::string digits = std::to_string(&drill.answer() - drill.choices.data());
            for (const DrillFact& fact : drill.facts) {
                std::ranges::copy_if(fact.value, std::back_inserter(digits),
                                     [](char sign) { return sign >= '0' && sign <= '9'; });
            }
            hash.addData(QByteArray::fromStdString(digits));
        }
        QCOMPARE(hash.result().toHex().left(12), "c60ea2152e05");
    }

    void noDrillRepeatsTheOneJustSeen()
    {
        DrillCode code{DrillTopic::RolloutLimits, 0};
        for (int turn = 0; turn < 40; ++turn) {
            const Drill seen = makeDrill(code);
            Exercise missed = code.exercise();
            QVERIFY(drillToAsk(missed) == code);
            missed.earlierTries = 1;
            code = drillAfter(code);
            for (const DrillCode& later : {code, drillToAsk(missed)}) {
                const Drill drill = makeDrill(later);
                QVERIFY(later.only == code.only && drill.listing != seen.listing &&
                        drill.answer().text != seen.answer().text);
            }
        }
    }

    void aListingStatesTheFactsThatItReplaces()
    {
        for (const auto& [code, drill] : thousandDrills()) {
            for (const DrillFact& fact : drill.facts) {
                const std::size_t first = fact.value.find_first_of("0123456789");
                if (fact.isInListing && first != std::string::npos) {
                    const std::string number = std::to_string(std::stoi(fact.value.substr(first)));
                    QVERIFY2(drill.listing.find(number) != std::string::npos,
                             drill.listing.c_str());
                }
            }
        }
    }

    void codesAreReadAsPeopleTypeThem()
    {
        for (const char* typed : {"B-10QZ", "b10qz", " b - IO qz\n", "B–l0QZ"}) {
            QCOMPARE(readDrillCode(typed).value().text(), "B-10QZ");
        }
        for (const char* wrong : {"", "B-10Q", "B-10QZZ", "X-10QZ", "B-10QU", "10QZ"}) {
            QVERIFY2(!readDrillCode(wrong), wrong);
        }
        QCOMPARE(readDrillCode("M-ZZZZ")->next().text(), "M-0000");
    }

    void formatOneOpensWhole()
    {
        const InterviewProgress progress = progressFrom(sampleProgress());
        const std::vector<ExerciseRecord> records{
            {ExerciseKind::Walkthrough, "rolling-update", 2, 1, ExerciseResult::Right},
            {ExerciseKind::Drill, "B-7K2Q", 1, 0, ExerciseResult::Missed},
            {ExerciseKind::Challenge, "gpu-deadlock", 3, 0, ExerciseResult::WithHints},
            {ExerciseKind::Drill, "M-00A1", 2, 1, ExerciseResult::Right}};
        QVERIFY(std::ranges::equal(progress.records(), records));
        QCOMPARE(progressText(progress), sampleProgress());
        QVERIFY(progressFrom(progressText({})).records().empty());
    }

    void progressThatCannotBeTrustedIsRefused_data()
    {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("message");
        QTest::newRow("newer") << "\"format\": 1" << "\"format\": 2" << "newer Rollscope";
        QTest::newRow("no format") << "\"format\": 1," << "" << "format";
        QTest::newRow("no list") << "exercises" << "other" << "exercises";
        QTest::newRow("unknown kind") << "challenge" << "quiz" << "exercises[2].kind";
        QTest::newRow("no code") << "B-7K2Q" << "B-7" << "exercises[1].id";
        QTest::newRow("twice") << "M-00A1" << "b7k2q" << "listed twice";
        QTest::newRow("more right than tried") << "\"right\": 0" << "\"right\": 9" << ".right";
    }

    void progressThatCannotBeTrustedIsRefused()
    {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, message);
        try {
            progressFrom(QString::fromStdString(sampleProgress()).replace(from, to).toStdString());
            QFAIL("It was read");
        } catch (const InputError& error) {
            QVERIFY2(QString(error.what()).contains(message), error.what());
        }
    }

    void progressCutAnywhereIsRefused()
    {
        for (std::size_t length = 0; length + 1 < sampleProgress().size(); ++length) {
            QVERIFY_THROWS_EXCEPTION(InputError, progressFrom(sampleProgress().substr(0, length)));
        }
    }

    void aRoundMixesTheKindsAndRepeatsNothing()
    {
        const std::vector<Exercise> round = planRound(someExercises(), {}, 7);
        QStringList walkthroughs = idsOfKind(round, ExerciseKind::Walkthrough);
        QCOMPARE(walkthroughs.size(), 3);
        QCOMPARE(walkthroughs.removeDuplicates(), 0);
        QCOMPARE(idsOfKind(round, ExerciseKind::Challenge).size(), 1);
        QCOMPARE(idsOfKind(round, ExerciseKind::Drill).join(' '),
                 "M-0007 M-0008 M-0009 M-000A M-000B M-000C");
    }

    void aRoundTakesWhatWasMissedThenWhatIsNew()
    {
        InterviewProgress progress;
        for (const char* id : {"a", "b", "c"}) {
            progress.add(ExerciseKind::Walkthrough, id, ExerciseResult::Right);
        }
        progress.add(ExerciseKind::Walkthrough, "retired", ExerciseResult::Missed);
        progress.add(ExerciseKind::Walkthrough, "e", ExerciseResult::Missed);
        progress.add(ExerciseKind::Challenge, "c", ExerciseResult::WithHints);
        progress.add(ExerciseKind::Drill, "G-1234", ExerciseResult::Missed);
        for (std::uint32_t seed = 0; seed < 20; ++seed) {
            const std::vector<Exercise> round = planRound(someExercises(), progress, seed);
            QCOMPARE(idsOfKind(round, ExerciseKind::Walkthrough).first(2).join(""), "ed");
            QCOMPARE(idsOfKind(round, ExerciseKind::Challenge).join(""), "c");
            QCOMPARE(idsOfKind(round, ExerciseKind::Drill).front(), "G-1234");
        }
        progress.add(ExerciseKind::Drill, "G-1234", ExerciseResult::Right);
        QVERIFY(idsOfKind(exercisesToRevisit({}, progress), ExerciseKind::Drill).isEmpty());
    }
};

ROLLSCOPE_SUITE(TestDrills)
#include "drills_test.moc"
