# How tables spell levels. A bare number is a job's level only: utilities number defects either way.
levels:
  一般: [普通, general, minor]
  严重: [重大, 重要, serious, major, severe]
  危急: [紧急, 危机, critical, urgent, emergency]
  I: ['1', 一]
  II: ['2', 二]
  III: ['3', 三]
  IV: ['4', 四]
  V: ['5', 五]
around_a_level: 缺陷|风险|作业|等级|级|第|defect|risk|level|grade|\(.*?\)|[\W_]
no_level: [无, 未定级, 待定, na, none]
