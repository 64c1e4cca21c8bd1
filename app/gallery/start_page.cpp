#include "app/gallery/start_page.h"

#include "app/gallery/gallery.h"
#include "views/common/text.h"

#include <QApplication>
#include <QFileInfo>

namespace rollscope {

StartPage::StartPage(QAction* openFiles, QAction* startNew)
    : m_gallery(new Gallery), m_mine(makeMine(openFiles, startNew))
{
    m_learn->setWidget(makeLearn());
    m_learn->setWidgetResizable(true);
    m_learn->setFrameShape(QFrame::NoFrame);
    m_learn->setFocusPolicy(Qt::NoFocus);
    m_learn->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_learn->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(m_mine);
    row->addWidget(m_learn, 1);
    setFocusProxy(m_gallery);

    connect(m_gallery, &Gallery::openRequested, this, &StartPage::openRequested);
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget* /*old*/, QWidget* now) {
        if (isVisible() && m_gallery->isAncestorOf(now)) {
            m_learn->ensureWidgetVisible(now, 0, now->height() / 3);
        }
    });
}

QWidget* StartPage::makeLearn()
{
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->addWidget(m_gallery);
    column->addStretch();
    return page;
}

QFrame* StartPage::makeMine(QAction* openFiles, QAction* startNew)
{
    const auto paragraph = [](const QString& text, const char* role) {
        QLabel* label = plainLabel(text, role);
        label->setWordWrap(true);
        return label;
    };
    auto* open = new Button("Open…");
    open->follow(openFiles);
    auto* fresh = new Button("New Scenario");
    fresh->follow(startNew);
    m_recent->setSpacing(0);

    auto* side = new QFrame;
    side->setProperty("role", "side");
    auto* column = new QVBoxLayout(side);
    column->addWidget(plainLabel("Rollscope", "masthead"));
    column->addWidget(paragraph("How a Kubernetes Deployment rolls out, step by step.\n", "lead"));
    column->addWidget(plainLabel("Mine", "heading"));
    column->addWidget(paragraph("Open a manifest of your own to see what its next rollout will "
                                "do, or drop files or a folder on this window.",
                                "dim"));
    column->addWidget(open);
    column->addWidget(fresh);
    column->addLayout(m_recent);
    column->addStretch();
    return side;
}

void StartPage::setLook(const Look& look)
{
    m_mine->setFixedWidth(look.px(300));
    m_mine->layout()->setContentsMargins(look.margins(26, 22));
    m_mine->layout()->setSpacing(look.px(10));
    m_learn->widget()->layout()->setContentsMargins(look.px(26), look.px(12), look.px(14),
                                                    look.px(26));
    m_gallery->setLook(look);
}

void StartPage::setRecentFiles(const QStringList& paths)
{
    while (const std::unique_ptr<QLayoutItem> item{m_recent->takeAt(0)}) {
        delete item->widget();
    }
    for (const QString& path : paths) {
        // The column is as many letters wide at any scale.
        const QString name =
            QFontMetrics(textFont(14)).elidedText(QFileInfo(path).fileName(), Qt::ElideMiddle, 220);
        auto* link = new Button(withLiteralAmpersands(name), "link");
        link->setToolTip(plainTip(path));
        connect(link, &Button::clicked, this, [this, path] { emit openRequested(path); });
        m_recent->addWidget(link);
    }
}

} // namespace rollscope
