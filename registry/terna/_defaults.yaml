publisher: Terna
frequency: annual
read: {sheet: Export}
territory: {level: provincia, name: Provincia}
period: Anno
rows: parts
