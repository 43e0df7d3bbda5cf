# Headings that an import knows beside the table reader's own. Any other column can be chosen by hand.
text: [隐患描述, 问题描述]
type: [缺陷类型, 隐患类型, 缺陷类别, 分类, category, class, type]
level: [缺陷等级, 缺陷性质, 作业风险等级, 风险等级, 等级, 级别, level, grade, label, 标签]
