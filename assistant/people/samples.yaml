# Invented history for `xunjian demo`. Each is said in a chat, `days` ago, and taken as far as `end`.
team: 示例班组 (sample)
history:
  - {days: 150, end: closed, text: 示例一变1号主变油箱漏油，每3秒一滴，油位正常}
  - {days: 120, end: closed, text: 示例一变1号主变油箱漏油，每9秒一滴，油位正常}
  - {days: 95, end: closed, text: 示例二变2号主变油箱冒烟}
  - {days: 90, end: closed, text: 示例二变1号主变吸湿器硅胶全部变色}
  - {days: 62, end: dismissed, text: 示例一变1号主变油箱冒烟, note: 示例：是雨后的水汽。}
  - {days: 45, end: confirmed, text: 示例二变2号主变油箱漏油，每2秒一滴，油位正常}
  - {days: 20, end: fixed, text: 示例一变2号主变油箱漏油，形成油流, level: 严重, note: 示例：复查为滴漏，油位正常。}
  - {days: 8, end: confirmed, text: 示例一变1号主变油箱锈蚀}
  - {days: 2, end: submitted, text: 示例二变1号主变油箱漏油，每4秒一滴，油位正常}
  - {days: 0, end: said, text: 示例一变1号主变油箱漏油，形成油流}
  - {days: 0, end: said, text: 示例二变110kV线路保护装置告警}
note: 示例：已处理。
