name: starter
provenance: 条目由模型从第三方 OCR 文本中提取，未与正式版本核对
job_provenance: 条目取自论文中的示例表，术语由英文回译，未与正式版本核对

# Levels, from the lowest risk to the highest.
scales:
  defect: {levels: [一般, 严重, 危急], escalate_from: 危急}
  job: {levels: [V, IV, III, II, I], escalate_from: III}

# Where two standards grade one kind of equipment, the voltage and the setting choose.
standards:
  Q/GDW 1906-2013:
    scope: 变电、输电
    kv: [35, 1100]
    setting: '变电站|变电所|高压室|站内|站用|主变|输电|换流站|继保室|保护室|\w[^\W\d主配台箱杆干油用地流压所公专]变 ?(?=\d|#|直流|[一二三十])|[一-鿿](?<!开关)[^\W\d电a-z]站'
  Q/GDW 745-2012:
    scope: 10 kV 配电
    kv: [0, 20]
    setting: 配网|配电网|配电线|配电[室房站]|台变|台区|配变|箱变|杆变|柱上|环网|开闭所|分支箱|令克|支线|小区|10kv[^,;。变站]{1,9}线[^,;。]{0,8}杆

job_standard: 继电保护作业风险表
voltage_fact: 电压等级

# Equipment that any building has. An imported clause that names it may answer for it alone.
ancillary: [站内辅助设施]

# Findings that go to a supervisor whatever their level.
review:
  - {equipment: 二次保护装置, reason: 保护装置异常必须人工复核}
