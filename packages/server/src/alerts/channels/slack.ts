import { latestNote, type Message, type Notice } from './message.ts';

const HEADLINES = {
  opened: 'Open',
  acknowledged: 'Acknowledged',
  resolved: 'Resolved',
  muted: 'Muted',
  unmuted: 'Unmuted',
  test: 'Test',
} as const;

/** Slack reads these three as markup: `<!channel>` in a model's name would wake everyone. */
const escaped = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
const plain = (text: string, maxLength: number): object => ({
  type: 'plain_text',
  text: escaped(text).slice(0, maxLength).toWellFormed(),
  emoji: false,
});

export function slackMessages(notice: Notice): Message[] {
  const { event, incident, url } = notice;
  const headline = `${event === 'resolved' && incident.resolution !== 'recovered' ? 'Ended' : HEADLINES[event]}: ${incident.title}`;
  const facts = {
    Environment: incident.environment,
    Account: incident.account,
    Services: incident.services.join(', '),
    Models: incident.models.join(', '),
  };
  const blocks = [
    { type: 'header', text: plain(headline, 150) },
    {
      type: 'section',
      text: plain(latestNote(notice), 3000),
      fields: Object.entries(facts).flatMap(([name, value]) => (value ? plain(`${name}: ${value}`, 2000) : [])),
    },
    { type: 'section', text: { type: 'mrkdwn', text: `<${escaped(url)}|Open in Faultscope>` } },
  ];
  return [{ body: JSON.stringify({ text: escaped(`${headline}. ${latestNote(notice)}`), mrkdwn: false, blocks }) }];
}
