# Read by the server that docker-compose.yml starts. docs/alerts.md lists every setting.
# Variables come from .env, so that no secret need stand here.

# url: https://faultscope.example.com
# channels:
#   oncall: { type: slack, url: "${SLACK_WEBHOOK_URL}" }
rules: {}
